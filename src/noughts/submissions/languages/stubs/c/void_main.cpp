// Starts a `void main()`, which Visual C++ allows. The compiler's flags have renamed it.
#undef main
void void_main();
int main() { void_main(); }
