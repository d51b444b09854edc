//! The source keeps to the rules of `docs/architecture.md`.

mod modules;

use std::fs;
use std::path::{Path, PathBuf};

use modules::{Crate, Module};

/// The folders whose code may use the disk, threads and the clock.
const SYSTEM_FOLDERS: [&str; 3] = ["src/platform/desktop", "src/cli", "crates/tools"];

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().to_owned()
}

fn crates() -> Vec<Crate> {
    let mut folders = vec![repository()];
    folders.extend(fs::read_dir(repository().join("crates")).unwrap().map(|entry| entry.unwrap().path()));
    folders.iter().map(|folder| Crate::read(&folder.join("src"))).collect()
}

fn files_where(is_at_fault: impl Fn(&Module) -> bool) -> Vec<PathBuf> {
    let modules = crates().into_iter().flat_map(|whole| whole.modules.into_values());
    modules.filter(is_at_fault).map(|module| module.file).collect()
}

#[test]
fn imports_between_modules_run_one_way() {
    let mut in_circles = Vec::new();
    for whole in crates() {
        let mut imports = whole.sibling_imports();
        // An import is in no circle if its importer is not imported, or if what it imports has no imports.
        loop {
            let before = imports.clone();
            imports.retain(|(importer, imported)| {
                before.iter().any(|(_, other)| other == importer) && before.iter().any(|(other, _)| other == imported)
            });
            if imports == before {
                break;
            }
        }
        for (importer, imported) in imports {
            in_circles.push(format!("{} imports {}", whole.modules[&importer].file.display(), imported.join("::")));
        }
    }
    assert!(in_circles.is_empty(), "these imports make circles: {in_circles:#?}");
}

#[test]
fn every_module_says_what_it_is_for() {
    assert_eq!(files_where(|module| !module.has_summary), Vec::<PathBuf>::new());
}

#[test]
fn only_the_platform_and_the_command_line_use_the_system() {
    let is_system = |path: &Vec<String>| {
        let path = path.join("::");
        ["std::fs", "std::thread", "std::time::Instant", "std::time::SystemTime"]
            .iter()
            .any(|system| path.starts_with(system))
    };
    let offenders = files_where(|module| {
        let may_use_system = SYSTEM_FOLDERS.iter().any(|folder| module.file.starts_with(repository().join(folder)));
        !may_use_system && module.paths.iter().any(is_system)
    });
    assert_eq!(offenders, Vec::<PathBuf>::new());
}
