//! The machine that a file's name asks for.

use tsplay_formats::file_name::{self, MachineTag};
use tsplay_machine::{Config, Model};
use tsplay_media::tape::Family;

/// The machine that a tag in brackets names, among those that read the given tapes.
pub(super) fn tagged_machine(path: &str, tapes: Family) -> Option<Config> {
    let reads_them = |&tag: &MachineTag| config_for(tag).is_some_and(|config| config.model.board().tapes == tapes);
    file_name::machines(path).filter(reads_them).min().and_then(config_for)
}

fn config_for(tag: MachineTag) -> Option<Config> {
    let (model, hz) = match tag {
        MachineTag::Ts2068 => (Model::Ts2068, 60),
        MachineTag::Ts1000 => (Model::Ts1000, 60),
        MachineTag::Ts1500 => (Model::Ts1500, 60),
        MachineTag::Zx81 => (Model::Ts1000, 50),
        MachineTag::Spectrum | MachineTag::Tc2048 => (Model::Spectrum, 60),
        MachineTag::Zx80 | MachineTag::Pc8300 | MachineTag::Ql => return None,
    };
    Some(Config { hz, ..Config::new(model) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_are_found_in_any_group_and_spelling() {
        let model = |name, tapes| tagged_machine(name, tapes).map(|config| (config.model, config.hz));
        assert_eq!(model("A (1984)(US)(T/S 1500)(Program).zip", Family::Ts1000), Some((Model::Ts1500, 60)));
        assert_eq!(model("A (ZX81).p", Family::Ts1000), Some((Model::Ts1000, 50)));
        assert_eq!(model("A (ZX Spectrum)(TS(2068).zip", Family::Ts2068), Some((Model::Ts2068, 60)));
        assert_eq!(model("A (198x)(ZX Spectrum)(UK).zip", Family::Ts2068), Some((Model::Spectrum, 60)));
        assert_eq!(model("Spectrum Analyser (1985)(Spectrum Software).zip", Family::Ts2068), None);
    }
}
