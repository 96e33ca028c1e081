fn main() -> std::process::ExitCode {
    clcgen::main()
}
