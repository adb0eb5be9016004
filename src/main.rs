fn main() -> std::process::ExitCode {
    changebook::run()
}
