//! A running `changebook serve`, and a plain HTTP client for it.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

use crate::support::Project;

/// Far longer than anything takes: it only turns a hang into a failure.
const DEADLINE: Duration = Duration::from_secs(30);

/// Waits for something that happens in the background.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < DEADLINE, "it never happened that {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

pub struct Server {
    pub child: Child,
    /// Host and port.
    pub address: String,
    /// As printed.
    pub url: String,
    messages: Arc<Mutex<String>>,
}

impl Server {
    /// Serves on a free port.
    pub fn start(project: &Project, args: &[&str]) -> Self {
        let mut command = project.command(&["serve", "--port", "0"]);
        Self::spawn(command.args(args))
    }

    /// Runs a command that ends in `changebook serve`.
    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();

        let messages = Arc::new(Mutex::new(String::new()));
        let (stderr, log) = (child.stderr.take().unwrap(), messages.clone());
        let logging = thread::spawn(move || {
            for line in BufReader::new(stderr).lines().map_while(Result::ok) {
                log.lock().unwrap().extend([&line, "\n"]);
            }
        });

        let mut url = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        if url.is_empty() {
            logging.join().unwrap();
        }
        let address = url.split('/').nth(2).unwrap_or_default().to_owned();
        let server = Self { child, address, url: url.trim().to_owned(), messages };
        assert!(!server.address.is_empty(), "no URL was printed:\n{}", server.messages());
        server
    }

    /// Standard error so far.
    pub fn messages(&self) -> String {
        self.messages.lock().unwrap().clone()
    }

    pub fn get(&self, target: &str) -> Reply {
        self.request("GET", target)
    }

    /// Asks for keep-alive, as a browser does, and sends `target` exactly as given.
    pub fn request(&self, method: &str, target: &str) -> Reply {
        self.send(method, target, &format!("Host: {}\r\nConnection: keep-alive", self.address))
    }

    pub fn send(&self, method: &str, target: &str, headers: &str) -> Reply {
        let mut socket = TcpStream::connect(&self.address).unwrap();
        socket.set_read_timeout(Some(DEADLINE)).unwrap();
        let request = format!("{method} {target} HTTP/1.1\r\n{headers}\r\n\r\n");
        socket.write_all(request.as_bytes()).unwrap();

        let mut socket = BufReader::new(socket);
        let lines = socket.by_ref().lines().map(Result::unwrap);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let status = head[0].split(' ').nth(1).unwrap().parse().unwrap();
        let mut reply = Reply { status, head, body: Vec::new() };
        assert_eq!(reply.header("Connection"), "close");
        if method == "HEAD" {
            socket.read_to_end(&mut reply.body).unwrap();
        } else {
            reply.body.resize(reply.header("Content-Length").parse().unwrap(), 0);
            socket.read_exact(&mut reply.body).unwrap();
        }
        reply
    }

    #[track_caller]
    pub fn eventually_shows(&self, target: &str, text: &str) {
        eventually(&format!("{target} showed {text:?}"), || self.get(target).text().contains(text));
    }

    #[track_caller]
    pub fn eventually_lacks(&self, target: &str, text: &str) {
        eventually(&format!("{target} lost {text:?}"), || {
            let reply = self.get(target);
            reply.status == 200 && !reply.text().contains(text)
        });
    }

    /// What open tabs are told.
    pub fn status(&self) -> serde_json::Value {
        serde_json::from_slice(&self.get("/__changebook/status.json").body).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Reply {
    pub status: u16,
    head: Vec<String>,
    pub body: Vec<u8>,
}

impl Reply {
    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        let value = self.head.iter().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        value.unwrap_or_else(|| panic!("no {name} in {:?}", self.head))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }
}
