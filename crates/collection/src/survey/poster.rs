//! Chooses the picture that stands for a program.

use tsplay_machine::video::Frame;

/// The best picture so far.
#[derive(Default)]
pub struct Poster {
    pub frame: Frame,
    detail: usize,
}

impl Poster {
    /// Later is better, unless most of the picture has gone.
    pub fn offer(&mut self, frame: &Frame) {
        self.take_if(frame, |old, new| 2 * new >= old);
    }

    /// The title is better than what follows it, unless that shows much more.
    pub fn offer_after_key(&mut self, frame: &Frame) {
        self.take_if(frame, |old, new| new > 3 * old);
    }

    fn take_if(&mut self, frame: &Frame, is_better: fn(usize, usize) -> bool) {
        // How much there is to see: the number of places where a line changes.
        let detail = frame.lines.iter().flat_map(|line| line.windows(2)).filter(|pair| pair[0] != pair[1]).count();
        if is_better(self.detail, detail) {
            *self = Self { frame: frame.clone(), detail };
        }
    }
}
