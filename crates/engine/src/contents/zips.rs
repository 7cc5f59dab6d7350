//! Taking the file to play out of a zip.

use super::plan::{MemberInfo, Note, Plan};
use tsplay_formats::{FileReader, Zip, members};
use tsplay_media::error::{Result, some_of};

/// The path and the bytes of the wanted member, or else of the best. The zip is described in the plan.
pub fn take_from_zip(zip: &Zip, wanted: Option<String>, plan: &mut Plan) -> Result<(String, Vec<u8>)> {
    let all = zip.members();
    let chosen = match wanted {
        Some(wanted) => members::find(all, &wanted).map_or(wanted, |index| all[index].name.clone()),
        None => zip.choose(FileReader::ALL)?.0,
    };
    let bytes = zip.extract(&chosen)?;
    let mut is_offered = vec![false; all.len()];
    // The members of a zip within a zip cannot be chosen.
    if plan.member.is_none() {
        for index in members::order(all).playable {
            plan.members.push(MemberInfo { path: all[index].name.clone(), size: all[index].size });
            is_offered[index] = true;
        }
        plan.steps.push(format!("Took {chosen} from the zip."));
        plan.member = Some(chosen.clone());
    }
    plan.notes.extend(zip.notes().into_iter().map(|(name, text)| Note { name, text }));
    let names = all.iter().zip(is_offered).filter(|(_, is_offered)| !is_offered).map(|(member, _)| &member.name);
    let is_shown = |name: &String| *name == chosen || plan.notes.iter().any(|note| note.name == *name);
    let others: Vec<_> = names.filter(|name| !is_shown(name) && !members::is_litter(name)).cloned().collect();
    if !others.is_empty() {
        plan.steps.push(format!("Left in the zip: {}.", some_of(&others)));
    }
    Ok((chosen, bytes))
}
