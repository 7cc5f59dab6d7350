//! Downloads that are polite to the server: four at a time, and all waiting when it asks.

use super::link::file_name;
use crate::bounded;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};
use tsplay::error::{Error, Result};
use url::Url;

const TRIES: u32 = 4;
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
/// A server that asks for longer than this is given up for now.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// archive.org can take many seconds to start unpacking a member.
const STALL_TIMEOUT: Duration = Duration::from_secs(60);

/// Can be shared between threads, which then share its four places.
pub struct Downloader {
    agent: ureq::Agent,
    queue: Mutex<Queue>,
    freed: Condvar,
}

struct Queue {
    active: usize,
    not_before: Instant,
}

/// What a server said.
pub enum Reply {
    /// The file, and what the server knows this version of it by.
    Body(Vec<u8>, Option<String>),
    /// It is the version that was named in the request.
    Unchanged,
    /// A status that trying again would not change.
    Refused(u16),
}

enum Failure {
    /// Worth another try, perhaps after a time that the server named.
    Passing(Error, Option<Duration>),
    Lasting(Error),
}

/// One of the four places.
struct Turn<'a>(&'a Downloader);

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.0.queue().active -= 1;
        self.0.freed.notify_all();
    }
}

impl Default for Downloader {
    fn default() -> Self {
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .user_agent(concat!("tsplay/", env!("CARGO_PKG_VERSION")))
            .timeout_resolve(Some(CONNECT_TIMEOUT))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_per_read(Some(STALL_TIMEOUT));
        let queue = Mutex::new(Queue { active: 0, not_before: Instant::now() });
        Self { agent: config.build().new_agent(), queue, freed: Condvar::new() }
    }
}

impl Downloader {
    /// The most downloads in progress.
    pub const AT_ONCE: usize = 4;

    /// The file at an address.
    pub fn get(&self, url: &Url) -> Result<Vec<u8>> {
        self.request(url, None)?.into_body(url)
    }

    /// Asks for a file, unless it is still the `version` that an earlier [`Reply::Body`] gave.
    pub fn request(&self, url: &Url, version: Option<&str>) -> Result<Reply> {
        let mut tries = 0;
        loop {
            let _turn = self.wait_for_turn();
            tries += 1;
            match self.try_once(url, version) {
                Ok(reply) => return Ok(reply),
                Err(Failure::Passing(error, asked)) if asked.is_none_or(|wait| wait <= LONGEST_WAIT) => {
                    let backoff = if tries < TRIES { FIRST_BACKOFF * 2u32.pow(tries - 1) } else { Duration::ZERO };
                    let mut queue = self.queue();
                    queue.not_before = queue.not_before.max(Instant::now() + asked.unwrap_or(backoff));
                    if tries == TRIES {
                        return Err(error);
                    }
                }
                Err(Failure::Passing(error, _) | Failure::Lasting(error)) => return Err(error),
            }
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_for_turn(&self) -> Turn<'_> {
        let mut queue = self.queue();
        loop {
            let wait = queue.not_before.saturating_duration_since(Instant::now());
            if wait.is_zero() && queue.active < Self::AT_ONCE {
                queue.active += 1;
                return Turn(self);
            }
            let timeout = if wait.is_zero() { STALL_TIMEOUT } else { wait };
            queue = self.freed.wait_timeout(queue, timeout).unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    fn try_once(&self, url: &Url, version: Option<&str>) -> std::result::Result<Reply, Failure> {
        let failed = |cause: &dyn std::fmt::Display| Error::bad_input(format!("Cannot download {url}: {cause}."));
        let mut request = self.agent.get(url.as_str());
        if let Some(version) = version {
            // An entity tag ends in a quotation mark, and a date does not.
            request =
                request.header(if version.ends_with('"') { "If-None-Match" } else { "If-Modified-Since" }, version);
        }
        let response = request.call().map_err(|cause| match &cause {
            ureq::Error::Io(io) if is_broken_connection(io) => Failure::Passing(failed(&cause), None),
            _ => Failure::Lasting(failed(&cause)),
        })?;
        let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
        match response.status().as_u16() {
            200 => {}
            304 if version.is_some() => return Ok(Reply::Unchanged),
            status @ (429 | 500..=504) => {
                return Err(Failure::Passing(refusal(url, status), header("retry-after").and_then(retry_after)));
            }
            status => return Ok(Reply::Refused(status)),
        }
        let version = header("etag").filter(|tag| tag.ends_with('"')).or(header("last-modified")).map(Into::into);
        let cut = |cause| Failure::Passing(failed(&format_args!("it stopped part of the way through ({cause})")), None);
        let size = response.body().content_length().unwrap_or(0);
        let bytes = bounded::read(response.into_body().into_reader(), size, &file_name(url)).map_err(cut)?;
        Ok(Reply::Body(bytes.map_err(Failure::Lasting)?, version))
    }
}

impl Reply {
    /// The file, or else why it was not sent.
    pub fn into_body(self, url: &Url) -> Result<Vec<u8>> {
        match self {
            Self::Body(bytes, _) => Ok(bytes),
            Self::Unchanged => Err(refusal(url, 304)),
            Self::Refused(status) => Err(refusal(url, status)),
        }
    }
}

fn is_broken_connection(error: &std::io::Error) -> bool {
    use std::io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

/// An HTTP status in words.
pub fn refusal(url: &Url, status: u16) -> Error {
    let why = match status {
        401 | 403 => "the server withholds it",
        404 | 410 => "the server has no such file",
        429 => "the server is getting too many requests",
        500.. => "the server has a fault",
        _ => "the server did not send it",
    };
    Error::bad_input(format!("Cannot download {url}: {why} (HTTP {status})."))
}

/// The header holds either seconds or a date.
fn retry_after(value: &str) -> Option<Duration> {
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    value.trim().parse().map(Duration::from_secs).ok().or_else(|| httpdate::parse_http_date(value).ok().map(until))
}
