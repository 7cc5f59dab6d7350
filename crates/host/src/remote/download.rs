//! Downloads that are polite to the server: four at a time, and all waiting when it asks.

use std::io::Read;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use tsplay_engine::link::{self, FailureKind, Request};

use crate::bounded;

const TRIES: u32 = 4;
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
/// A server that asks for longer than this is given up for now.
const LONGEST_WAIT: Duration = Duration::from_secs(300);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(15);
/// Generous, since archive.org sends nothing until it has found a member in its zip.
const STALL_TIMEOUT: Duration = Duration::from_secs(60);
/// Ends a download that drips too fast to count as stalled. `TSPLAY_DOWNLOAD_SECONDS` overrides it.
const TIME_LIMIT: Duration = Duration::from_secs(600);

/// Can be shared between threads, which then share its four places.
pub struct Downloader {
    agent: ureq::Agent,
    time_limit: Duration,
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
    /// No file came, however often it was worth asking.
    Failed(link::Failure),
}

enum Failure {
    /// Worth another try, perhaps after a time that the server named.
    Passing(String, Option<Duration>),
    Lasting(FailureKind, String),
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
        let seconds = std::env::var("TSPLAY_DOWNLOAD_SECONDS").ok().and_then(|seconds| seconds.parse::<u32>().ok());
        let time_limit = seconds.map_or(TIME_LIMIT, |seconds| Duration::from_secs(seconds.into()));
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .user_agent(concat!("tsplay/", env!("CARGO_PKG_VERSION")))
            .timeout_global(Some(time_limit))
            .timeout_resolve(Some(CONNECT_TIMEOUT))
            .timeout_connect(Some(CONNECT_TIMEOUT))
            .timeout_per_read(Some(STALL_TIMEOUT));
        let queue = Mutex::new(Queue { active: 0, not_before: Instant::now() });
        Self { agent: config.build().new_agent(), time_limit, queue, freed: Condvar::new() }
    }
}

impl Downloader {
    /// The most downloads in progress.
    pub const AT_ONCE: usize = 4;

    /// Asks for a file, unless it is still the `version` that an earlier [`Reply::Body`] gave.
    pub fn request(&self, request: &Request, version: Option<&str>) -> Reply {
        let failed =
            |kind, cause| Reply::Failed(link::Failure::new(kind, format!("Cannot download {}: {cause}.", request.url)));
        let mut tries = 0;
        loop {
            let _turn = self.wait_for_turn();
            tries += 1;
            match self.try_once(request, version) {
                Ok(reply) => return reply,
                Err(Failure::Passing(cause, asked)) if asked.is_none_or(|wait| wait <= LONGEST_WAIT) => {
                    let backoff = if tries < TRIES { FIRST_BACKOFF * 2u32.pow(tries - 1) } else { Duration::ZERO };
                    let mut queue = self.queue();
                    queue.not_before = queue.not_before.max(Instant::now() + asked.unwrap_or(backoff));
                    if tries == TRIES {
                        return failed(FailureKind::Busy, cause);
                    }
                }
                Err(Failure::Passing(cause, _)) => return failed(FailureKind::Busy, cause),
                Err(Failure::Lasting(kind, cause)) => return failed(kind, cause),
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

    fn try_once(&self, &Request { ref url, limit, .. }: &Request, version: Option<&str>) -> Result<Reply, Failure> {
        let started = Instant::now();
        let unless_late = |failure| match started.elapsed() >= self.time_limit {
            true => {
                let cause = format!("it took longer than the limit of {} s", self.time_limit.as_secs());
                Failure::Lasting(FailureKind::Busy, cause)
            }
            false => failure,
        };
        let mut request = self.agent.get(url);
        if let Some(version) = version {
            // An entity tag ends in a quotation mark, and a date does not.
            request =
                request.header(if version.ends_with('"') { "If-None-Match" } else { "If-Modified-Since" }, version);
        }
        let response = request.call().map_err(|cause| match &cause {
            ureq::Error::Io(io) if is_broken_connection(io) => Failure::Passing(cause.to_string(), None),
            _ => unless_late(Failure::Lasting(FailureKind::Busy, cause.to_string())),
        })?;
        let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok());
        match response.status().as_u16() {
            200 => {}
            304 if version.is_some() => return Ok(Reply::Unchanged),
            status @ (429 | 500..=504) => {
                return Err(Failure::Passing(refusal(status), header("retry-after").and_then(retry_after)));
            }
            status => return Err(Failure::Lasting(FailureKind::of_status(status), refusal(status))),
        }
        let version = header("etag").filter(|tag| tag.ends_with('"')).or(header("last-modified")).map(Into::into);
        let cut = |cause| unless_late(Failure::Passing(format!("it stopped part of the way through ({cause})"), None));
        let (size, limit) =
            (response.body().content_length().unwrap_or(0), limit.map_or(u64::MAX, |bytes| bytes as u64));
        let over_limit = || Failure::Lasting(FailureKind::OverLimit(size), "it is too large".into());
        if size > limit {
            return Err(over_limit());
        }
        let name = url.rsplit('/').find(|part| !part.is_empty()).unwrap_or(url);
        match bounded::read(response.into_body().into_reader().take(limit.saturating_add(1)), size, name)
            .map_err(cut)?
        {
            Ok(bytes) if bytes.len() as u64 > limit => Err(over_limit()),
            Ok(bytes) => Ok(Reply::Body(bytes, version)),
            Err(error) => Err(Failure::Lasting(FailureKind::Withheld, error.message.trim_end_matches('.').into())),
        }
    }
}

fn is_broken_connection(error: &std::io::Error) -> bool {
    use std::io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
    matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof)
}

/// An HTTP status in words.
fn refusal(status: u16) -> String {
    let why = match status {
        401 | 403 => "the server withholds it",
        404 | 410 => "the server has no such file",
        429 => "the server is getting too many requests",
        500.. => "the server has a fault",
        _ => "the server did not send it",
    };
    format!("{why} (HTTP {status})")
}

/// The header holds either seconds or a date.
fn retry_after(value: &str) -> Option<Duration> {
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    value.trim().parse().map(Duration::from_secs).ok().or_else(|| httpdate::parse_http_date(value).ok().map(until))
}
