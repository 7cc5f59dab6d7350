//! What the full build adds to a view.

use serde::Serialize;
use tsify::Tsify;
use tsplay_engine::player;
use tsplay_tools::Replays;
use tsplay_tools::replay::ReplayView;

/// What a page shows.
#[derive(Serialize, Tsify)]
pub struct FullView {
    #[serde(flatten)]
    game: player::View,
    /// Where the replay has got to, if that is what was opened.
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<ReplayView>,
}

/// What this build adds to a view, as it was last shown.
#[derive(Default)]
pub struct Extras(Option<ReplayView>);

impl Extras {
    /// Says whether it has changed. Once the viewer has taken over, the replay's clock no longer counts.
    pub fn update(&mut self, emulator: &tsplay_tools::Emulator) -> bool {
        let shown =
            emulator.replay_view().map(|view| if view.is_watched { view } else { ReplayView { now: 0.0, ..view } });
        std::mem::replace(&mut self.0, shown) != self.0
    }

    pub fn view(game: player::View, emulator: &tsplay_tools::Emulator) -> FullView {
        FullView { game, replay: emulator.replay_view() }
    }
}
