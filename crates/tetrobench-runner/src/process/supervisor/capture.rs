//! Drains a pipe on a thread of its own, so that the program never blocks on it.

use std::io::Read;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::process::cleanup::lock;

/// More than this on stdout is over the output limit.
const MOST_STDOUT: usize = 1 << 20;
/// Stderr has no limit. A compiler's cause is at its start, and a crash's at its end.
const KEPT_STDERR: usize = 1 << 14;
/// Where a process can slip out of its group unseen, it may hold the pipe open for ever. The wait
/// for it is in steps, so that time spent suspended uses up only one.
const CLOSING_STEPS: [Duration; 40] = [Duration::from_millis(50); 40];

pub(super) struct Capture {
    kept: Arc<Mutex<Kept>>,
    closed: Receiver<()>,
}

#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    first_text_at: Option<Instant>,
}

impl Capture {
    /// Calls `on_line` whenever a line ending has come in.
    pub(super) fn stdout(
        pipe: impl Read + Send + 'static,
        on_line: impl Fn() + Send + 'static,
    ) -> Self {
        Self::start(pipe, move |kept, new| {
            if kept.len() <= MOST_STDOUT {
                kept.extend_from_slice(new);
                if new.contains(&b'\n') {
                    on_line();
                }
            }
        })
    }

    pub(super) fn stderr(pipe: impl Read + Send + 'static) -> Self {
        Self::start(pipe, |kept, new| {
            kept.extend_from_slice(new);
            if kept.len() > KEPT_STDERR {
                kept.drain(KEPT_STDERR / 2..kept.len() - KEPT_STDERR / 2);
            }
        })
    }

    pub(super) fn is_flooded(&self) -> bool {
        lock(&self.kept).bytes.len() > MOST_STDOUT
    }

    /// When something other than white space first came.
    pub(super) fn first_text_at(&self) -> Option<Instant> {
        lock(&self.kept).first_text_at
    }

    pub(super) fn take_line(&self) -> Option<String> {
        let bytes = &mut lock(&self.kept).bytes;
        let end = bytes.iter().position(|&byte| byte == b'\n')?;
        let line = String::from_utf8_lossy(&bytes[..end]).trim_end_matches('\r').to_owned();
        bytes.drain(..=end);
        Some(line)
    }

    pub(super) fn wait_until_closed(&self) {
        let is_open = |step| self.closed.recv_timeout(step) == Err(mpsc::RecvTimeoutError::Timeout);
        CLOSING_STEPS.into_iter().all(is_open);
    }

    /// What is kept. Of a flood, only the start.
    pub(super) fn text(&self) -> String {
        let bytes = &lock(&self.kept).bytes;
        let shown = if bytes.len() > MOST_STDOUT { KEPT_STDERR } else { bytes.len() };
        String::from_utf8_lossy(&bytes[..shown]).into_owned()
    }

    fn start(
        mut pipe: impl Read + Send + 'static,
        keep: impl Fn(&mut Vec<u8>, &[u8]) + Send + 'static,
    ) -> Self {
        let kept = Arc::<Mutex<Kept>>::default();
        let (sender, closed) = mpsc::channel();
        let shared = Arc::clone(&kept);
        thread::spawn(move || {
            let mut buffer = [0; 1 << 13];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let (new, mut kept) = (&buffer[..length], lock(&shared));
                if !new.trim_ascii().is_empty() {
                    kept.first_text_at.get_or_insert_with(Instant::now);
                }
                keep(&mut kept.bytes, new);
            }
            sender.send(())
        });
        Self { kept, closed }
    }
}
