package pause_stubs;

/** What a student's program calls in place of Thread.sleep and TimeUnit's sleep. */
public class Pauses {
    public static void sleep(Object... time) throws InterruptedException {}
}
