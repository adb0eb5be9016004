//! From a request's target to its response.

use super::{
    http::Response,
    reload,
    route::{self, Route},
    shown::{Edition, Shown, is_page},
};
use crate::diagnostic::Diagnostic;

const NOT_FOUND: &str = "404.html";

/// Carries the error overlay when there is no good version of a page to put it on.
const BLANK_PAGE: &str = "<!doctype html><html lang=\"en\"><head><meta charset=\"utf-8\">\
    <title>The site does not build</title></head><body></body></html>";

/// `report` hears of the first file of each build that fails to render.
pub fn answer(target: &str, shown: &Shown, report: impl Fn(&Diagnostic)) -> Response {
    if let Some(response) = reload::answer(target, shown) {
        return response;
    }
    let Some(current) = &shown.current else {
        return blank_page(shown);
    };
    let last_good = shown.last_good.as_deref().filter(|_| current.is_broken());
    let has = |edition: &Edition, name: &str| edition.renderer.find(name).is_some();
    // A page that stands in for a broken one needs the assets it was built with.
    let exists = |name: &str| {
        has(current, name) || (!is_page(name) && last_good.is_some_and(|old| has(old, name)))
    };
    let (status, name) = match route::resolve(target, shown.base_path(), exists) {
        Route::File(name) => (200, name),
        Route::Missing => (404, NOT_FOUND.to_owned()),
        Route::Moved(location) => return Response::redirect(301, &location),
        Route::Entrance => return Response::redirect(302, shown.base_path()),
    };

    let body = current.render(&name, report).and_then(Result::ok);
    match body.or_else(|| shown.last_good.as_ref()?.render(&name, |_| {})?.ok()) {
        Some(page) if is_page(&name) => {
            Response::file(status, &name, reload::add_script(page, shown))
        }
        Some(body) => Response::file(status, &name, body),
        None => blank_page(shown),
    }
}

fn blank_page(shown: &Shown) -> Response {
    Response::file(500, "index.html", reload::add_script(BLANK_PAGE.into(), shown))
}
