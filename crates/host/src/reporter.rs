//! What is said while the work is still going on.

/// Hears from the work, on any of its threads.
pub trait Reporter: Send + Sync {
    /// Something may be wrong.
    fn warn(&self, warning: &str);
    /// Something is worth knowing.
    fn tell(&self, remark: &str);
    fn progress(&self, progress: Progress);
}

/// A step of a long job. There is one such job at a time.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// So much of a recording has been decoded.
    Decoded {
        thousandths: u32,
    },
    /// A pass over so many files begins.
    Files {
        count: usize,
    },
    FileBegun {
        name: &'a str,
    },
    FileDone,
    /// The job is over, whether or not it went well.
    Ended,
}
