fn main() -> std::process::ExitCode {
    zxtower::main()
}
