//! `changebook serve` as a host: what it answers, and to how many.

use std::{net::TcpListener, sync::Barrier, thread};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use crate::{
    example::{self, NEWER, release},
    server::{Server, eventually},
    support::{Project, corpus},
};

const BASE_URL: &str = "https://me.example.org/project";

/// Removes the reload script, which must be there.
fn without_script(page: &str) -> String {
    let (before, rest) = page.split_once("<script type=\"module\" src=\"/__changebook/").unwrap();
    format!("{before}{}", rest.split_once("></script>").unwrap().1)
}

/// Builds with `args`, and asks the server for every file that this wrote.
pub fn assert_equals_build(project: &Project, server: &Server, args: &[&str]) {
    project.run(&[&["build"], args].concat()).succeeds();
    let base_path = server.url.split_once(&server.address).unwrap().1;
    let mut files = project.files("public");
    files.remove(".changebook");
    assert!(files.contains_key("index.html"));
    for (name, built) in files {
        let route = name.strip_suffix("index.html").unwrap_or(&name);
        let route = utf8_percent_encode(route, NON_ALPHANUMERIC).to_string().replace("%2F", "/");
        let reply = server.get(&format!("{base_path}{route}"));
        assert_eq!(reply.status, 200, "{name}");
        let is_page = name.ends_with(".html");
        let served = if is_page { without_script(&reply.text()).into_bytes() } else { reply.body };
        assert!(served == built, "{name} differs from the build");
    }
}

#[test]
fn every_route_equals_the_build_apart_from_the_script() {
    let project = example::site();
    for args in [&[][..], &["--base-url", BASE_URL]] {
        assert_equals_build(&project, &Server::start(&project, args), args);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_route_of_the_corpus_equals_the_build() {
    let (project, input) = (Project::empty(), corpus("kubernetes"));
    let args = [&input, "--base-url", BASE_URL];
    assert_equals_build(&project, &Server::start(&project, &args), &args);
}

#[test]
fn it_listens_on_loopback_and_writes_nothing() {
    let project = example::site();
    let before = project.files(".");
    let server = Server::start(&project, &[]);
    assert!(server.url.starts_with("http://127.0.0.1:"), "{}", server.url);
    assert!(server.get("/releases/1.1.0/").text().contains("Whistles"));
    assert_eq!(project.files("."), before);
}

#[test]
fn it_serves_under_the_base_path_as_the_host_will() {
    let project = example::site();
    let server = Server::start(&project, &["--base-url", BASE_URL]);
    assert!(server.url.ends_with("/project/"), "{}", server.url);
    for (target, status, location) in [
        ("/", 302, "/project/"),
        ("/project", 301, "/project/"),
        ("/project/sigs/node?a=b", 301, "/project/sigs/node/?a=b"),
    ] {
        let reply = server.get(target);
        assert_eq!((reply.status, reply.header("Location")), (status, location));
    }
    assert_eq!(server.get("/releases/").status, 404);
}

#[test]
fn files_have_their_content_types() {
    let project = example::site();
    project.write("static/a.css", "");
    project.write("static/a.js", "");
    project.write("static/a.unheard-of", "");
    let server = Server::start(&project, &[]);
    project.build();
    let files = project.files("public");
    for (extension, content_type) in [
        (".html", "text/html; charset=utf-8"),
        (".css", "text/css; charset=utf-8"),
        (".js", "text/javascript; charset=utf-8"),
        (".svg", "image/svg+xml"),
        (".unheard-of", "application/octet-stream"),
    ] {
        let name = files.keys().find(|name| name.ends_with(extension)).unwrap();
        assert_eq!(server.get(&format!("/{name}")).header("Content-Type"), content_type);
    }
}

#[test]
fn head_gives_the_headers_alone_and_other_methods_are_refused() {
    let project = example::site();
    let server = Server::start(&project, &[]);
    let head = server.request("HEAD", "/");
    assert_eq!((head.status, head.body.len()), (200, 0));
    assert_eq!(head.header("Content-Length"), server.get("/").body.len().to_string());
    assert_eq!(server.request("DELETE", "/").status, 405);
}

#[test]
fn whatever_is_not_a_route_gets_the_sites_own_404_page() {
    let project = example::site();
    let server = Server::start(&project, &[]);
    let not_found = server.get("/404.html").text();
    let absolute = format!("/{}", project.path("site.toml").display());
    for target in [
        "/no/such/page/",
        "/site.toml",
        "/content/CHANGELOG-1.0.md",
        "/releases/../site.toml",
        "/%2e%2e/site.toml",
        "/..%5csite.toml",
        "/__changebook/../site.toml",
        "//releases",
        "/%00%ff",
        &absolute,
    ] {
        let reply = server.get(target);
        assert_eq!(reply.status, 404, "{target}");
        assert_eq!(reply.text(), not_found, "{target}");
    }
}

#[test]
fn a_port_that_was_asked_for_is_not_swapped_for_another() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    example::site().run(&["serve", "--port", &port]).exits_with(1).says(&port).says("--port");
}

#[test]
fn a_wrong_path_is_an_error_and_not_an_empty_preview() {
    let project = Project::empty();
    project.run(&["serve", "--port", "0", "nowhere"]).exits_with(1).says("nowhere");
    project.run(&["serve", "--port", "0"]).exits_with(1).says("nothing-to-publish");
}

#[test]
fn sixteen_clients_get_every_answer_during_repeated_saves() {
    const CLIENTS: usize = 16;
    let project = example::site();
    let server = Server::start(&project, &[]);
    let burst = Barrier::new(CLIENTS);
    thread::scope(|scope| {
        let client = || {
            burst.wait();
            eventually("the last save was served", || {
                for target in ["/", "/releases/1.0.0/", "/guide/lid.svg"] {
                    assert_eq!(server.get(target).status, 200, "{target}");
                }
                server.get("/sigs/node/").text().contains("Save 10.")
            });
        };
        for _ in 0..CLIENTS {
            scope.spawn(client);
        }
        for save in 1..=10 {
            project.write(NEWER, release("1.1.0", &format!("Save {save}.")));
            server.eventually_shows("/releases/1.1.0/", &format!("Save {save}."));
        }
    });
}

#[test]
fn a_name_that_is_neither_local_nor_allowed_reads_nothing() {
    let project = example::site();
    let get = |server: &Server, target, host| server.send("GET", target, &format!("Host: {host}"));
    let server = Server::start(&project, &[]);
    for target in ["/", "/nowhere", "/__changebook/status.json"] {
        let reply = get(&server, target, "other.example:4000");
        assert_eq!(reply.status, 403, "{target}");
        assert!(reply.text().contains("--allow-host"));
    }
    assert_eq!(get(&server, "/", "localhost:4000").status, 200);

    let server = Server::start(&project, &["--allow-host", "other.example"]);
    assert_eq!(get(&server, "/", "other.example:4000").status, 200);
    assert_eq!(get(&server, "/", "third.example:4000").status, 403);
    project
        .run(&["serve", "--allow-host", "https://a.example/"])
        .exits_with(2)
        .says("write it like");
}

#[test]
fn a_body_that_no_memory_could_hold_is_refused_like_any_other() {
    let project = example::site();
    let server = Server::start(&project, &[]);
    let reply = server.send("POST", "/", "Host: localhost\r\nContent-Length: 900000000000000");
    assert_eq!(reply.status, 405);
    assert_eq!(server.get("/").status, 200);
}

#[cfg(unix)]
#[test]
fn idle_connections_do_not_use_up_the_file_descriptors() {
    use std::{net::TcpStream, process::Command};

    let project = example::site();
    let mut command = Command::new("sh");
    command.args(["-c", "ulimit -n 256 && exec \"$0\" serve --port 0"]);
    let server =
        Server::spawn(command.arg(env!("CARGO_BIN_EXE_changebook")).current_dir(project.path(".")));
    let idle: Vec<_> = (0..200).map(|_| TcpStream::connect(&server.address).unwrap()).collect();
    project.write(NEWER, release("1.1.0", "Saved in a crowd."));
    server.eventually_shows("/releases/1.1.0/", "Saved in a crowd.");
    drop(idle);
    assert_eq!(server.get("/").status, 200);
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_it_cleanly() {
    let project = example::site();
    let mut server = Server::start(&project, &[]);
    project.run_tool("sh", &["-c", &format!("kill -INT {}", server.child.id())]).succeeds();
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}
