//! How many frames to run for each refresh of the display, and how fast to make the sound.
//!
//! When the display is within half a percent of a simple multiple of the machine's rate, the machine is locked to it,
//! so that no frame is ever doubled or dropped; a 2068 on a 60 Hz display then runs 0.19% slow. On any other display
//! it keeps real time. This is pure arithmetic on timestamps, so that it can be tested with made-up ones.

/// A longer gap is a stall or a hidden tab, and the debt is forgotten.
const LONGEST_GAP_MS: f64 = 100.0;
/// How much time is averaged to measure the display.
const WINDOW_MS: f64 = 1000.0;
/// The mismatch at which a lock is taken, and the greater one at which it is let go.
const LOCK: f64 = 0.005;
const UNLOCK: f64 = 0.007;
/// The most by which the sound is bent to keep its queue at the wanted depth.
const MOST_STEER: f64 = 0.005;
/// Odd intervals in a row that mean another display, and not a few late frames.
const NEW_DISPLAY: u8 = 6;

/// The state of the pacing.
#[derive(Clone, Debug, Default)]
pub struct Pace {
    last_ms: Option<f64>,
    /// A running estimate of the time between refreshes.
    refresh_ms: f64,
    odd_intervals: u8,
    /// The time and the refreshes in the measurement under way.
    window: (f64, f64),
    /// Frames for each refresh, and the speed that this gives as a share of the true one.
    lock: Option<(f64, f64)>,
    owed: f64,
    steer: f64,
}

impl Pace {
    /// Forgets the time of the last refresh, after a pause.
    pub fn reset(&mut self) {
        self.last_ms = None;
    }

    /// The whole frames to run at a refresh, for a machine that wants `frame_hz` of them a second.
    pub fn frames_due(&mut self, now_ms: f64, frame_hz: f64) -> u32 {
        let elapsed = self.last_ms.replace(now_ms).map_or(f64::NAN, |last| now_ms - last);
        if elapsed.is_nan() || elapsed <= 0.0 {
            return u32::from(elapsed.is_nan());
        }
        let refreshes = self.count_refreshes(elapsed, frame_hz);
        self.owed += match self.lock {
            Some((frames, _)) if elapsed <= LONGEST_GAP_MS => frames * refreshes,
            _ => elapsed.min(LONGEST_GAP_MS) * frame_hz / 1000.0,
        };
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    fn count_refreshes(&mut self, elapsed: f64, frame_hz: f64) -> f64 {
        if (elapsed / self.refresh_ms - 1.0).abs() < 0.3 {
            (self.refresh_ms, self.odd_intervals) = (self.refresh_ms + (elapsed - self.refresh_ms) / 16.0, 0);
        } else if self.odd_intervals < NEW_DISPLAY && self.refresh_ms > 0.0 {
            self.odd_intervals += 1;
        } else {
            (self.refresh_ms, self.odd_intervals, self.window, self.lock) = (elapsed, 0, (0.0, 0.0), None);
        }
        let refreshes = (elapsed / self.refresh_ms).round();
        if elapsed <= LONGEST_GAP_MS {
            self.window = (self.window.0 + elapsed, self.window.1 + refreshes);
        }
        if self.window.0 >= WINDOW_MS {
            let (time, count) = std::mem::take(&mut self.window);
            self.choose_lock(frame_hz * time / count / 1000.0);
        }
        refreshes
    }

    fn choose_lock(&mut self, frames_per_refresh: f64) {
        let simple = if frames_per_refresh >= 1.0 {
            frames_per_refresh.round()
        } else {
            1.0 / (1.0 / frames_per_refresh).round()
        };
        let speed = simple / frames_per_refresh;
        let held = self.lock.is_some_and(|(frames, _)| frames == simple);
        self.lock = ((speed - 1.0).abs() < if held { UNLOCK } else { LOCK }).then_some((simple, speed));
        if self.lock.is_some() && !held {
            // Half a step from a whole frame, where rounding cannot make the cadence waver.
            self.owed = ((self.owed / simple.min(1.0)).floor() + 0.5) * simple.min(1.0);
        }
    }

    /// Emulated seconds to fit into each second of sound, given how full the queue is.
    pub fn audio_ratio(&mut self, queued: f64, wanted: f64) -> f64 {
        let excess = if wanted > 0.0 { (queued / wanted - 1.0).clamp(-1.0, 1.0) } else { 0.0 };
        // The depth is a sawtooth, and following it closely would be heard as flutter.
        self.steer += (excess * MOST_STEER - self.steer) / 32.0;
        self.lock.map_or(1.0, |(_, speed)| speed) * (1.0 + self.steer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TS2068_HZ: f64 = 3_528_000.0 / 58_688.0;

    /// Frames due at each refresh of a minute, with timestamps that are up to half a millisecond out.
    fn minute(pace: &mut Pace, from_ms: f64, display_hz: f64) -> Vec<u32> {
        let mut random = fastrand::Rng::with_seed(1);
        let times = (0..(60.0 * display_hz) as u32).map(|refresh| from_ms + f64::from(refresh) * 1000.0 / display_hz);
        times.map(|time| pace.frames_due(time + random.f64() - 0.5, TS2068_HZ)).collect()
    }

    #[test]
    fn speed_is_right_on_every_display() {
        for display_hz in [24.0, 30.0, 50.0, 59.94, 60.0, 75.0, 90.0, 120.0, 144.0, 165.0, 240.0] {
            let frames: u32 = minute(&mut Pace::default(), 0.0, display_hz).iter().sum();
            assert!((f64::from(frames) / 60.0 / TS2068_HZ - 1.0).abs() < 0.005, "{frames} frames at {display_hz} Hz");
        }
    }

    #[test]
    fn a_matching_display_gets_an_even_cadence() {
        for (display_hz, refreshes, frames) in [(30.0, 1, 2), (59.94, 1, 1), (60.0, 1, 1), (120.0, 2, 1), (180.0, 3, 1)]
        {
            let due = minute(&mut Pace::default(), 0.0, display_hz);
            let settled = &due[3 * display_hz as usize..];
            assert!(settled.windows(refreshes).all(|span| span.iter().sum::<u32>() == frames), "{display_hz} Hz");
        }
    }

    #[test]
    fn time_away_is_not_made_up_and_a_new_display_is_noticed() {
        let mut pace = Pace::default();
        minute(&mut pace, 0.0, 60.0);
        assert!(pace.frames_due(600_000.0, TS2068_HZ) <= 7);
        let frames: u32 = minute(&mut pace, 600_007.0, 144.0).iter().sum();
        assert!(frames.abs_diff(3607) < 10, "{frames}");
    }

    #[test]
    fn the_sound_queue_settles_although_the_clocks_disagree() {
        let (mut pace, mut queued) = (Pace::default(), 2400.0);
        for refresh in 0..36_000 {
            let frames = f64::from(pace.frames_due(f64::from(refresh) * 1000.0 / 60.0, TS2068_HZ));
            queued += frames / TS2068_HZ / pace.audio_ratio(queued, 2400.0) * 48_000.0 - 48_050.0 / 60.0;
            assert!((1200.0..3600.0).contains(&queued), "{queued} samples at refresh {refresh}");
        }
    }
}
