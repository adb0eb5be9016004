#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| drop(changebook::fuzzing::check_entries(text)));
