//! Keeps a project's own wave from being mistaken for a built-in one that took its name later.

use crate::name::Name;
use crate::project::BUILT_IN_WAVES;

/// How many of the built-in waves no project could ever use the name of.
const FIRST_BUILT_IN_WAVES: usize = 6;

/// The names of a file's waves and samples that are those of later built-in waves, each with a free name for it.
pub fn renames<'a>(own_names: impl Iterator<Item = &'a Name> + Clone) -> Vec<(Name, Name)> {
    let built_in = BUILT_IN_WAVES.map(|(name, _)| Name::from_any(name));
    let mut taken: Vec<Name> = built_in.iter().cloned().chain(own_names.clone().cloned()).collect();

    let mut renames = Vec::new();
    for name in own_names.filter(|name| name.among(&built_in[FIRST_BUILT_IN_WAVES..]).is_some()) {
        let free = name.made_unique(&taken);
        taken.push(free.clone());
        renames.push((name.clone(), free));
    }
    renames
}

/// The name that a file's wave or sample has in the project.
pub fn renamed(name: Name, renames: &[(Name, Name)]) -> Name {
    renames.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| new.clone())
}
