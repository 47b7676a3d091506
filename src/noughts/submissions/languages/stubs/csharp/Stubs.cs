// What a student's program calls in place of pauses, and of the parts of Console that need a real
// terminal or a real Windows. It is written in old C#, so that Mono can compile it.
using System;
using System.IO;
using System.Text;
using System.Threading.Tasks;

static class PauseStub {
    public static void Sleep(int millisecondsTimeout) {}
    public static void Sleep(TimeSpan timeout) {}
    public static Task Delay(params object[] time) { return Task.FromResult(0); }
}

static class ConsoleStub {
    static readonly TextReader keyboard = OpenKeyboard();

    // The runtime's own reader would put the terminal in raw mode, and echo what is typed.
    static TextReader OpenKeyboard() {
        if (Path.DirectorySeparatorChar == '\\' || Type.GetType("Mono.Runtime") != null)
            return new StreamReader(Console.OpenStandardInput());
        var input = new Microsoft.Win32.SafeHandles.SafeFileHandle(IntPtr.Zero, false);
        return new StreamReader(new FileStream(input, FileAccess.Read));
    }

    public static int Read() { return keyboard.Read(); }
    public static string ReadLine() { return keyboard.ReadLine(); }

    // A whole line is taken as one key, and a line that no single key could be as a wrong one.
    public static ConsoleKeyInfo ReadKey(bool intercept = false) {
        string line = ReadLine() ?? "";
        char letter = line.Length == 0 ? '\r' : line.Length == 1 ? line[0] : '?';
        bool hasOwnKey = letter < 128 && (char.IsLetterOrDigit(letter) || char.IsWhiteSpace(letter));
        var key = hasOwnKey ? (ConsoleKey)char.ToUpperInvariant(letter) : ConsoleKey.Oem2;
        return new ConsoleKeyInfo(letter, key, false, false, false);
    }

    public static void Clear() { Console.WriteLine(); }
    public static void Beep(int frequency = 0, int duration = 0) {}
    public static void ResetColor() {}
    public static void SetBufferSize(int width, int height) {}
    public static void SetCursorPosition(int left, int top) {}
    public static void SetWindowSize(int width, int height) {}

    public static string Title = "";
    public static bool CursorVisible = true;
    public static int CursorLeft, CursorTop;
    public static int WindowWidth = 120, WindowHeight = 50, BufferWidth = 120, BufferHeight = 50;
    public static ConsoleColor ForegroundColor = ConsoleColor.Gray, BackgroundColor;
    public static Encoding InputEncoding = Encoding.UTF8, OutputEncoding = Encoding.UTF8;
}
