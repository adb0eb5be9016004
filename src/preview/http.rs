//! The listening socket and the wire format of a response.

use std::{
    borrow::Cow,
    io::{self, ErrorKind, Write},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener},
    ops::RangeInclusive,
    thread,
};

use mime_guess::mime;
use percent_encoding::{CONTROLS, utf8_percent_encode};
use tiny_http::{Method, Request, StatusCode};

use super::{door, hosts::Hosts};
use crate::diagnostic::{Code, Diagnostic, Result};

const DEFAULT_PORTS: RangeInclusive<u16> = 4000..=4099;

const UNKNOWN_HOST: &str = "This preview answers only to localhost. \
    To reach it by another name, start it with `changebook serve --allow-host NAME`.\n";

pub struct Server {
    inner: tiny_http::Server,
    address: SocketAddr,
}

impl Server {
    /// Listens on `port`, or without one on the first default port that is free.
    pub fn bind(interface: IpAddr, port: Option<u16>) -> Result<Self> {
        let ports = port.map_or(DEFAULT_PORTS, |port| port..=port);
        let candidates: Vec<_> = ports.map(|port| SocketAddr::new(interface, port)).collect();
        Self::listen(&candidates).map_err(|error| {
            let remedy = match error.kind() {
                ErrorKind::AddrNotAvailable => "give --interface an address of this computer",
                _ => "choose another port with --port; 0 picks a free one",
            };
            let message = format!("cannot listen on {}: {error}", candidates[0]);
            Diagnostic::new(Code::Preview, message, remedy)
        })
    }

    fn listen(candidates: &[SocketAddr]) -> io::Result<Self> {
        let listener = TcpListener::bind(candidates)?;
        let address = listener.local_addr()?;
        let private = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        door::open(listener, private.local_addr()?);
        let inner = tiny_http::Server::from_listener(private, None).map_err(io::Error::other)?;
        Ok(Self { inner, address })
    }

    /// Where a browser on this computer finds the server, without a last slash.
    pub fn origin(&self) -> String {
        let host: IpAddr = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            ip => ip,
        };
        format!("http://{}", SocketAddr::new(host, self.address.port()))
    }

    /// Answers each request on a thread of its own, so that a slow reader holds up nobody.
    /// Returns only if the socket fails.
    pub fn serve(&self, hosts: &Hosts, answer: impl Fn(&str) -> Response + Sync) -> Diagnostic {
        let error = thread::scope(|scope| {
            loop {
                match self.inner.recv() {
                    Ok(request) => scope.spawn(|| respond(request, hosts, &answer)),
                    Err(error) => break error,
                };
            }
        });
        let message = format!("the server stopped accepting connections: {error}");
        Diagnostic::new(Code::Preview, message, "start it again")
    }
}

fn respond(request: Request, hosts: &Hosts, answer: impl Fn(&str) -> Response) {
    let mut names = request.headers().iter().filter(|header| header.field.equiv("Host"));
    let is_admitted = names.all(|name| hosts.admit(name.value.as_str()));
    let response = match request.method() {
        _ if !is_admitted => Response::text(403, UNKNOWN_HOST),
        Method::Get | Method::Head => answer(request.url()),
        _ => Response::text(405, "Only GET and HEAD are allowed.\n").with("Allow", "GET, HEAD"),
    };
    let with_body = *request.method() != Method::Head;
    // A browser that has navigated away no longer wants the answer.
    let _ = response.write(request.into_writer(), with_body);
}

pub struct Response {
    status: u16,
    headers: Vec<(&'static str, String)>,
    body: Cow<'static, [u8]>,
}

impl Response {
    /// A response whose content type follows from a file name.
    pub fn file(status: u16, name: &str, body: impl Into<Cow<'static, [u8]>>) -> Self {
        Self { status, headers: vec![("Content-Type", content_type(name))], body: body.into() }
    }

    pub fn text(status: u16, text: &'static str) -> Self {
        Self::file(status, "message.txt", text.as_bytes())
    }

    pub fn redirect(status: u16, location: &str) -> Self {
        Self::text(status, "").with("Location", utf8_percent_encode(location, CONTROLS))
    }

    fn with(mut self, header: &'static str, value: impl ToString) -> Self {
        self.headers.push((header, value.to_string()));
        self
    }

    /// tiny_http's own responses keep the connection alive, and its thread pool then leaves part
    /// of a burst of connections unanswered. Only a response written by hand can say `close`.
    fn write(self, mut socket: impl Write, with_body: bool) -> io::Result<()> {
        let length = self.body.len();
        let Self { status, headers, body } = self
            .with("Content-Length", length)
            .with("Cache-Control", "no-store")
            .with("Connection", "close");
        write!(socket, "HTTP/1.1 {status} {}\r\n", StatusCode(status).default_reason_phrase())?;
        for (header, value) in headers {
            write!(socket, "{header}: {value}\r\n")?;
        }
        socket.write_all(b"\r\n")?;
        if with_body {
            socket.write_all(&body)?;
        }
        socket.flush()
    }
}

fn content_type(name: &str) -> String {
    let guess = mime_guess::from_path(name).first_or_octet_stream();
    if guess.type_() == mime::TEXT { format!("{guess}; charset=utf-8") } else { guess.to_string() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_port_is_passed_over() {
        let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let taken = taken.local_addr().unwrap();
        let server = Server::listen(&[taken, (Ipv4Addr::LOCALHOST, 0).into()]).unwrap();
        assert_ne!(server.address, taken);
    }

    #[test]
    fn a_location_stays_on_one_line() {
        let mut wire = Vec::new();
        Response::redirect(301, "/a/?b\nc").write(&mut wire, true).unwrap();
        assert!(String::from_utf8(wire).unwrap().contains("Location: /a/?b%0Ac\r\n"));
    }
}
