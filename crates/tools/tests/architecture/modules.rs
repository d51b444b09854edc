//! Reads a crate's source into its modules, and finds the modules that each one imports.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{Attribute, Item, ItemMod, ItemUse, UseTree};

/// The names that lead to a module or an item.
pub type NamePath = Vec<String>;

/// One source file, without its tests.
#[derive(Default)]
pub struct Module {
    pub file: PathBuf,
    pub has_summary: bool,
    /// Every path that its code names, as written.
    pub paths: Vec<NamePath>,
    /// What each name that it imports stands for.
    imports: BTreeMap<String, NamePath>,
}

/// A crate's modules, by their paths from its root.
pub struct Crate {
    pub modules: BTreeMap<NamePath, Module>,
}

impl Crate {
    pub fn read(source_folder: &Path) -> Self {
        let mut whole = Self { modules: BTreeMap::new() };
        whole.read_module(Vec::new(), source_folder.join("lib.rs"), source_folder);
        whole
    }

    fn read_module(&mut self, path: NamePath, file: PathBuf, children_folder: &Path) {
        let syntax = syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap();
        let has_summary = syntax.attrs.iter().any(|attribute| attribute.path().is_ident("doc"));
        let mut module = Module { file, has_summary, ..Module::default() };
        module.visit_file(&syntax);

        for item in &syntax.items {
            let Item::Mod(child) = item else { continue };
            if child.content.is_some() || is_for_tests(&child.attrs) {
                continue;
            }
            let name = child.ident.to_string();
            let folder = children_folder.join(&name);
            let own_file = folder.with_extension("rs");
            let file = if own_file.exists() { own_file } else { folder.join("mod.rs") };
            self.read_module([path.clone(), vec![name]].concat(), file, &folder);
        }
        self.modules.insert(path, module);
    }

    /// Each pair of an importer and what it imports, as the two children of their nearest common parent.
    pub fn sibling_imports(&self) -> BTreeSet<(NamePath, NamePath)> {
        let mut pairs = BTreeSet::new();
        for (importer, module) in &self.modules {
            for imported in module.paths.iter().filter_map(|path| self.home_of(importer, path)) {
                let shared = importer.iter().zip(&imported).take_while(|(a, b)| a == b).count();
                if shared < importer.len() && shared < imported.len() {
                    pairs.insert((importer[..=shared].to_vec(), imported[..=shared].to_vec()));
                }
            }
        }
        pairs
    }

    /// The module that defines what `path` names when it is written in `start`. None if it is another crate's.
    fn home_of(&self, start: &NamePath, path: &[String]) -> Option<NamePath> {
        let mut home = start.clone();
        for (index, name) in path.iter().enumerate() {
            let child = [home.clone(), vec![name.clone()]].concat();
            match name.as_str() {
                "crate" => home.clear(),
                "super" => _ = home.pop(),
                "self" => {}
                _ if self.modules.contains_key(&child) => home = child,
                _ if index == 0 => return None,
                _ => {
                    return match self.modules[&home].imports.get(name) {
                        Some(source) => self.home_of(&home, source),
                        None => Some(home),
                    };
                }
            }
        }
        Some(home)
    }
}

impl Module {
    fn add_use(&mut self, prefix: NamePath, tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix.clone(), vec![name.to_string()]].concat();
        match tree {
            UseTree::Path(step) => self.add_use(with(&step.ident), &step.tree),
            UseTree::Name(leaf) => self.add_import(&leaf.ident, with(&leaf.ident)),
            UseTree::Rename(leaf) => self.add_import(&leaf.rename, with(&leaf.ident)),
            UseTree::Glob(_) => self.paths.push(prefix),
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(prefix.clone(), tree);
                }
            }
        }
    }

    fn add_import(&mut self, name: &syn::Ident, path: NamePath) {
        self.imports.insert(name.to_string(), path.clone());
        self.paths.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(Vec::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// A module that is written inside the file counts as part of it, so its `super` is the file itself.
    fn visit_item_mod(&mut self, item: &ItemMod) {
        if is_for_tests(&item.attrs) {
            return;
        }
        let mut inner = Module::default();
        visit::visit_item_mod(&mut inner, item);
        for mut path in inner.paths {
            if path[0] == "super" {
                path[0] = "self".into();
            }
            self.paths.push(path);
        }
    }

    /// `pub(in crate::x)` names a module without importing it.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string().contains("test"))
}
