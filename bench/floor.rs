//! The least that any build of the site must do: read the changelogs, turn them into HTML once, and
//! write as many files and bytes as changebook does.
//!
//! Usage: floor CHANGELOG_DIR OUT, with a line "SIZE PATH" for each file on standard input.

use std::{env, fs, io, path::PathBuf};

use pulldown_cmark::{Options, Parser, html};
use rayon::prelude::*;

fn main() -> io::Result<()> {
    let [input, output] =
        [1, 2].map(|at| PathBuf::from(env::args_os().nth(at).expect("two folders")));
    let sources =
        fs::read_dir(input)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    let convert = |source: &PathBuf| {
        let mut page = String::new();
        html::push_html(
            &mut page,
            Parser::new_ext(&fs::read_to_string(source)?, Options::ENABLE_TABLES),
        );
        Ok(page)
    };
    let html = sources.par_iter().map(convert).collect::<io::Result<String>>()?;

    io::read_to_string(io::stdin())?.par_lines().try_for_each(|line| {
        let (size, name) = line.split_once(' ').expect("a size and a path");
        let file = output.join(name);
        fs::create_dir_all(file.parent().unwrap_or(&output))?;
        fs::write(file, &html.as_bytes()[..html.len().min(size.parse().expect("a size"))])
    })
}
