//! A web server on loopback that answers as a test tells it to, and remembers what it was asked.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub struct Request {
    pub path: String,
    /// All of its lines, in lower case.
    pub head: String,
    /// How many came before it.
    pub number: usize,
}

pub struct Answer {
    /// With none, the client is kept waiting.
    head: Option<String>,
    body: Vec<u8>,
    is_cut: bool,
    is_chunked: bool,
    drips: bool,
}

impl Answer {
    pub fn status(status: u16) -> Self {
        Self {
            head: Some(format!("HTTP/1.1 {status} Test\r\nConnection: close\r\n")),
            body: Vec::new(),
            is_cut: false,
            is_chunked: false,
            drips: false,
        }
    }

    pub fn ok(body: impl Into<Vec<u8>>) -> Self {
        Self { body: body.into(), ..Self::status(200) }
    }

    pub fn never() -> Self {
        Self { head: None, ..Self::status(200) }
    }

    pub fn header(self, name: &str, value: &str) -> Self {
        Self { head: self.head.map(|head| format!("{head}{name}: {value}\r\n")), ..self }
    }

    /// The connection closes half way through the body.
    pub fn cut(self) -> Self {
        Self { is_cut: true, ..self }
    }

    /// A byte at a time, too often for the client to think that it has stalled.
    pub fn dripping(self) -> Self {
        Self { drips: true, ..self }
    }

    /// With no Content-Length, as archive.org sends a member.
    pub fn chunked(self) -> Self {
        Self { is_chunked: true, ..self }
    }
}

type Log = Mutex<Vec<(String, Instant)>>;

pub struct Server {
    pub address: String,
    log: Arc<Log>,
}

impl Server {
    pub fn start(answer: fn(&Request) -> Answer) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { address: format!("http://{}", listener.local_addr().unwrap()), log: Arc::default() };
        let log = server.log.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let log = log.clone();
                std::thread::spawn(move || serve(stream, &log, answer));
            }
        });
        server
    }

    /// The paths asked for since the last call, sorted.
    pub fn take_paths(&self) -> Vec<String> {
        let mut paths: Vec<String> = self.log.lock().unwrap().drain(..).map(|(path, _)| path).collect();
        paths.sort();
        paths
    }

    /// When each request came.
    pub fn times(&self) -> Vec<Instant> {
        self.log.lock().unwrap().iter().map(|&(_, time)| time).collect()
    }
}

fn serve(mut stream: TcpStream, log: &Log, answer: fn(&Request) -> Answer) -> std::io::Result<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let head = lines.collect::<Vec<_>>().join("\n");
    let path = head.split(' ').nth(1).unwrap_or_default().to_owned();
    let number = {
        let mut log = log.lock().unwrap();
        log.push((path.clone(), Instant::now()));
        log.len() - 1
    };
    let Answer { head, body, is_cut, is_chunked, drips } = answer(&Request { path, head: head.to_lowercase(), number });
    let Some(head) = head else { return stream.read_to_end(&mut Vec::new()).map(drop) };
    let sent = &body[..if is_cut { body.len() / 2 } else { body.len() }];
    if !is_chunked {
        write!(stream, "{head}Content-Length: {}\r\n\r\n", body.len())?;
        if drips {
            return sent.chunks(1).try_for_each(|byte| {
                std::thread::sleep(Duration::from_millis(50));
                stream.write_all(byte)
            });
        }
        return stream.write_all(sent);
    }
    write!(stream, "{head}Transfer-Encoding: chunked\r\n\r\n{:x}\r\n", sent.len())?;
    stream.write_all(sent)?;
    stream.write_all(if is_cut { b"\r\n" } else { b"\r\n0\r\n\r\n" })
}

pub fn wait_until(condition: impl Fn() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}
