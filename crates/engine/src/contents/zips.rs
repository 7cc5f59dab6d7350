//! Taking the file to play out of a zip.

use super::plan::{MemberInfo, Note, Plan};
use tsplay_formats::{FileReader, Zip, members};
use tsplay_media::error::Result;

/// The path and the bytes of the wanted member, or else of the best. With a plan, the zip is described in it.
pub fn take_from_zip(zip: &Zip, wanted: Option<String>, plan: Option<&mut Plan>) -> Result<(String, Vec<u8>)> {
    let all = zip.members();
    let chosen = match wanted {
        Some(wanted) => members::find(all, &wanted).map_or(wanted, |index| all[index].name.clone()),
        None => zip.choose(FileReader::ALL)?.0,
    };
    let bytes = zip.extract(&chosen)?;
    if let Some(plan) = plan {
        let info = |&index: &usize| MemberInfo { path: all[index].name.clone(), size: all[index].size };
        plan.members = members::order(all).playable.iter().map(info).collect();
        plan.notes = zip.notes().into_iter().map(|(name, text)| Note { name, text }).collect();
        plan.steps.push(format!("Took {chosen} from the zip."));
        plan.member = Some(chosen.clone());
    }
    Ok((chosen, bytes))
}
