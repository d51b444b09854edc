fn main() -> std::process::ExitCode {
    keyon::run()
}
