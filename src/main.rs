// A build makes millions of small allocations on all cores; this allocator serves them a third faster.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    changebook::run()
}
