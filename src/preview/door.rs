//! Stands between the network and tiny_http, which trusts its clients.
//!
//! tiny_http stops accepting for good once idle connections have used up the file descriptors, and
//! allocates whatever a `Content-Length` declares. It has no setting for either, so it listens on
//! a private port, and gets from here a few whole requests at a time, without their bodies.

use std::{
    io::{self, BufRead, BufReader, ErrorKind, Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

/// A connection costs up to four descriptors, and macOS gives a process 256. Others wait their turn.
const MOST_CONNECTIONS: usize = 40;
/// Room for the cookies that other programs on localhost have set.
const LONGEST_HEAD: u64 = 256 * 1024;
/// How long a client may be silent while others need its place.
const SILENCE: Duration = Duration::from_millis(500);
/// How long a client may leave its answer unread.
const STALL: Duration = Duration::from_secs(30);

struct Door {
    listener: TcpListener,
    server: SocketAddr,
    connections: AtomicUsize,
}

/// From now on, passes the requests that reach `listener` to the HTTP server at `server`.
pub fn open(listener: TcpListener, server: SocketAddr) {
    let door = Arc::new(Door { listener, server, connections: AtomicUsize::new(0) });
    for _ in 0..MOST_CONNECTIONS {
        let door = door.clone();
        thread::spawn(move || door.attend());
    }
}

impl Door {
    fn attend(&self) -> ! {
        loop {
            let Ok((client, _)) = self.listener.accept() else {
                thread::sleep(SILENCE);
                continue;
            };
            self.connections.fetch_add(1, Ordering::Relaxed);
            // A client that has gone, or talks nonsense, wants no answer.
            let _ = self.relay(&client);
            self.connections.fetch_sub(1, Ordering::Relaxed);
        }
    }

    fn relay(&self, mut client: &TcpStream) -> io::Result<()> {
        client.set_nodelay(true)?;
        client.set_read_timeout(Some(SILENCE))?;
        client.set_write_timeout(Some(STALL))?;
        let head = read_head(Patient { client, door: self })?;

        let mut server = TcpStream::connect(self.server)?;
        server.write_all(&head)?;
        server.shutdown(Shutdown::Write)?;
        io::copy(&mut server, &mut client)?;
        client.shutdown(Shutdown::Write)?;
        // Closing with a body unread would reset the connection, and could lose the answer.
        io::copy(&mut client.take(LONGEST_HEAD), &mut io::sink()).map(drop)
    }
}

/// Waits for a silent client for as long as there is room. Browsers connect before they need to.
struct Patient<'a> {
    client: &'a TcpStream,
    door: &'a Door,
}

impl Read for Patient<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let outcome = self.client.read(buffer);
            let is_silent = outcome.as_ref().is_err_and(|error| {
                matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut)
            });
            if !is_silent || self.door.connections.load(Ordering::Relaxed) > MOST_CONNECTIONS / 2 {
                return outcome;
            }
        }
    }
}

/// A request up to its blank line, less its `Content-Length`.
fn read_head(client: impl Read) -> io::Result<Vec<u8>> {
    let mut head = String::new();
    for line in BufReader::new(client.take(LONGEST_HEAD)).lines() {
        let line = line?;
        let line = line.trim();
        // tiny_http never lets go of a connection that asks for HTTP/2.
        if head.is_empty() && !matches!(line.split(' ').nth(2), Some("HTTP/1.0" | "HTTP/1.1")) {
            return Err(ErrorKind::InvalidData.into());
        }
        if !line.to_ascii_lowercase().starts_with("content-length") {
            head.extend([line, "\r\n"]);
        }
        if line.is_empty() {
            return Ok(head.into_bytes());
        }
    }
    Err(ErrorKind::UnexpectedEof.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_head_gets_through_and_it_declares_no_body() {
        let request = "POST / HTTP/1.1\r\n content-LENGTH: 4\r\nHost: a\r\n\r\nbody";
        assert_eq!(read_head(request.as_bytes()).unwrap(), b"POST / HTTP/1.1\r\nHost: a\r\n\r\n");
    }

    #[test]
    fn what_is_unfinished_endless_or_not_http_1_does_not() {
        assert!(read_head(&b"GET / HTTP/1.1\r\nHost: a\r\n"[..]).is_err());
        assert!(read_head(b"GET / HTTP/1.1\r\nCookie: ".chain(io::repeat(b'a'))).is_err());
        assert!(read_head(&b"PRI * HTTP/2.0\r\n\r\n"[..]).is_err());
    }
}
