//! What the preview shows at one moment: the newest site that built, and what is wrong.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use crate::{
    content::Fingerprint,
    diagnostic::{Diagnostic, Result},
    render::Renderer,
};

/// One build of the site. Its pages render on request, so it can turn out to be broken later.
pub struct Edition {
    pub renderer: Renderer,
    pub fingerprint: Fingerprint,
    render_error: OnceLock<Diagnostic>,
    has_shown_a_page: AtomicBool,
}

impl Edition {
    pub fn new(renderer: Renderer, fingerprint: Fingerprint) -> Self {
        Self {
            renderer,
            fingerprint,
            render_error: OnceLock::new(),
            has_shown_a_page: false.into(),
        }
    }

    /// Renders a file, if the site has it. The first failure of any file goes to `report`.
    pub fn render(&self, name: &str, report: impl Fn(&Diagnostic)) -> Option<Result<Vec<u8>>> {
        let rendered = self.renderer.render(self.renderer.find(name)?);
        match &rendered {
            Ok(_) if is_page(name) => self.has_shown_a_page.store(true, Ordering::Relaxed),
            Err(error) if self.render_error.set(error.clone()).is_ok() => report(error),
            _ => {}
        }
        Some(rendered)
    }

    pub fn is_broken(&self) -> bool {
        self.render_error.get().is_some()
    }

    fn is_proven(&self) -> bool {
        self.has_shown_a_page.load(Ordering::Relaxed) && !self.is_broken()
    }
}

pub fn is_page(name: &str) -> bool {
    name.ends_with(".html")
}

/// Cheap to clone: each request works on a copy of its own, and holds no lock while it renders.
#[derive(Clone, Default)]
pub struct Shown {
    pub current: Option<Arc<Edition>>,
    /// Stands in for the pages that `current` cannot render.
    pub last_good: Option<Arc<Edition>>,
    /// Why there is nothing newer than `current`.
    build_error: Option<Diagnostic>,
}

impl Shown {
    pub fn after(&self, build: Result<Edition>) -> Self {
        match build {
            Err(error) => Self { build_error: Some(error), ..self.clone() },
            Ok(edition) => {
                let proven = self.current.as_ref().filter(|outgoing| outgoing.is_proven());
                let last_good = proven.or(self.last_good.as_ref()).or(self.current.as_ref());
                Self {
                    current: Some(Arc::new(edition)),
                    last_good: last_good.cloned(),
                    build_error: None,
                }
            }
        }
    }

    pub fn error(&self) -> Option<&Diagnostic> {
        self.build_error.as_ref().or_else(|| self.current.as_ref()?.render_error.get())
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        self.current.as_ref().map_or(&[], |edition| edition.renderer.warnings())
    }

    pub fn base_path(&self) -> &str {
        self.current
            .as_ref()
            .map_or("/", |edition| edition.renderer.site().config().base_url.path())
    }
}

/// Hands what is shown from the thread that builds to those that answer.
#[derive(Default)]
pub struct Latest(Mutex<Shown>);

impl Latest {
    pub fn get(&self) -> Shown {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn set(&self, shown: Shown) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = shown;
    }
}
