//! The keys of `templates/words.toml` as an enum, so that a misspelt one does not compile.
//! `build.rs` lists them: `no_sig` is `Word::NoSig`.

macro_rules! words {
    ($($variant:ident = $key:literal,)*) => {
        #[allow(dead_code, reason = "most words are for templates and scripts")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Word {
            $($variant),*
        }

        impl Word {
            pub fn key(self) -> &'static str {
                match self {
                    $(Self::$variant => $key),*
                }
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/words.rs"));
