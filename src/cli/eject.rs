use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use clap::Args;

use super::console::{self, Console};
use crate::{
    config::{self, Config, Folder},
    content,
    diagnostic::{Code, Diagnostic, Result, nearest},
    theme,
};

/// Copy a default template or static file into your site, to edit it
#[derive(Args)]
#[command(after_help = "Examples:
  changebook eject              list the files of the default theme
  changebook eject note.html    write templates/note.html")]
pub struct Eject {
    /// The file to copy; without it, all are listed
    name: Option<String>,
    /// The site folder, with its site.toml
    #[arg(default_value = ".")]
    path: PathBuf,
}

impl Eject {
    pub fn run(self, console: Console) -> Result<()> {
        let templates = theme::default_templates().map(|(name, text)| ("templates", name, text));
        let files: Vec<_> = templates
            .chain(theme::default_assets().map(|(name, text)| ("static", name, text)))
            .collect();
        let Some(wanted) = self.name else {
            return console::print_text(
                &files.iter().map(|(_, name, _)| format!("{name}\n")).collect::<String>(),
            );
        };
        let is_wanted = |(key, name, _): &&(&str, String, &str)| {
            wanted == *name || wanted == format!("{key}/{name}")
        };
        let Some((key, name, text)) = files.iter().find(is_wanted) else {
            let remedy = match nearest(&wanted, files.iter().map(|(_, name, _)| name.as_str())) {
                Some(right) => format!("did you mean `{right}`?"),
                None => "`changebook eject` lists the files".into(),
            };
            return Err(Diagnostic::unknown_name(
                format!("the theme has no file `{wanted}`"),
                remedy,
            ));
        };
        let file = folder(&self.path, key)?.join(name);
        let shown = file.strip_prefix(".").unwrap_or(&file).display();
        let created = fs::create_dir_all(file.parent().unwrap_or(&self.path))
            .and_then(|()| fs::File::create_new(&file));
        created.and_then(|mut copy| copy.write_all(text.as_bytes())).map_err(|error| {
            let remedy = "nothing is overwritten: move the file away to get a fresh copy";
            Diagnostic::new(Code::Output, format!("cannot create it: {error}"), remedy)
                .in_file(&shown)
        })?;
        console.say(&format!("Wrote {shown}, which now replaces the default"));
        Ok(())
    }
}

/// The folder that site.toml's `key` names. A copy anywhere else would have no effect.
fn folder(root: &Path, key: &str) -> Result<PathBuf> {
    let file = root.join(config::FILE_NAME);
    let refuse = |message: &str, remedy: &str| {
        Diagnostic::new(Code::Config, message, remedy).in_file(file.display())
    };
    if !file.exists() {
        return Err(refuse(
            "your own theme files count only beside a site.toml",
            "run `changebook init` first",
        ));
    }
    let config = Config::parse(&content::read_text(&file)?.0, &file.display().to_string())?;
    match if key == "templates" { config.templates } else { config.assets } {
        Folder::Usual => Ok(root.join(key)),
        Folder::Named(name) => Ok(root.join(name)),
        Folder::Off => Err(refuse(
            &format!("`{key}` is switched off"),
            &format!("name a folder: {key} = \"site-{key}\""),
        )),
    }
}
