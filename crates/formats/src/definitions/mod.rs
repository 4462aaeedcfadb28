//! What a game's entities and properties are: the built-in definitions, a game's own in RON, and FGD files.

mod fgd;
mod inheritance;
mod records;
mod sources;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub use records::{Class, ClassKind, Field, FieldKind, Schema, Tier};
pub use sources::{DEFINITIONS_KEY, definition_files};

use crate::{FileError, TextError, decode_text, extension_of, folder_of, limits};
use records::Declared;

const BUILT_IN: &str = include_str!("../../../../assets/definitions.ron");

/// The endings of definition files.
pub const EXTENSIONS: [&str; 2] = ["fgd", "ron"];

/// Entity classes and property schemas.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Definitions {
    /// The classes that can be placed, by name, each with the fields of its bases.
    pub classes: BTreeMap<String, Arc<Class>>,
    /// The schemas, in the order in which the inspector shows them.
    pub schemas: Vec<Schema>,
}

/// The built-in definitions, with what some files add.
#[derive(Debug, Default)]
pub struct Loaded {
    /// All that could be read.
    pub definitions: Definitions,
    /// Why some files, or parts of them, were left out.
    pub errors: Vec<FileError>,
    /// Every file that was asked for or included.
    pub files: Vec<PathBuf>,
}

impl Definitions {
    /// What Hammerite itself reads.
    pub fn built_in() -> &'static Arc<Self> {
        static DEFINITIONS: LazyLock<Arc<Definitions>> = LazyLock::new(|| Definitions::read(&[]).definitions.into());
        &DEFINITIONS
    }

    /// Reads `paths` on top of the built-in definitions. A later class replaces an earlier one of its name, and a
    /// file that cannot be read adds nothing.
    pub fn read(paths: &[PathBuf]) -> Loaded {
        let mut all = records::from_ron(BUILT_IN).expect("a test reads the built-in definitions");
        let mut loaded = Loaded::default();
        for path in paths {
            let mut reading = Reading::default();
            match reading.file(path) {
                Ok(()) => all.append(reading.declared),
                Err(error) => loaded.errors.push(error),
            }
            loaded.files.extend(reading.seen);
        }
        let classes = inheritance::resolve(&all.classes, &mut loaded.errors);
        loaded.definitions = Self { classes, schemas: all.schemas };
        if let Some(world) = loaded.definitions.classes.remove("worldspawn") {
            let schema = Schema { title: "World".into(), tiers: vec![Tier::Map], fields: world.fields.clone() };
            loaded.definitions.schemas.push(schema);
        }
        loaded
    }
}

/// One file and all that it includes.
#[derive(Default)]
struct Reading {
    declared: Declared,
    seen: Vec<PathBuf>,
    /// The files that are part read, the outermost first.
    open: Vec<PathBuf>,
    bytes: u64,
}

impl Reading {
    fn file(&mut self, path: &Path) -> Result<(), FileError> {
        let real = path.canonicalize().unwrap_or_else(|_| path.into());
        if self.seen.contains(&real) {
            return Ok(());
        }
        self.seen.push(real.clone());
        let bytes = crate::disk::read_named(path, limits::DEFINITION_BYTES)?;
        self.bytes += bytes.len() as u64;
        if self.bytes > limits::DEFINITION_BYTES {
            let most = limits::DEFINITION_BYTES >> 20;
            return Err(FileError::new(path, format!("takes the included files past the limit of {most} MiB")));
        }
        let parse: fn(&str) -> Result<Declared, TextError> =
            if extension_of(path) == "ron" { records::from_ron } else { fgd::parse };
        let mut declared = parse(&decode_text(&bytes)).map_err(|error| error.in_file(path))?;
        self.open.push(real);
        for (line, name) in std::mem::take(&mut declared.includes) {
            self.include(&folder_of(path).join(name.replace('\\', "/"))).map_err(|error| {
                if error.line.is_some() { error } else { FileError::new(path, error).at_line(line) }
            })?;
        }
        self.open.pop();
        let source: Arc<Path> = path.into();
        declared.classes.iter_mut().for_each(|class| class.source = Some(source.clone()));
        self.declared.append(declared);
        Ok(())
    }

    fn include(&mut self, path: &Path) -> Result<(), FileError> {
        if path.canonicalize().is_ok_and(|real| self.open.contains(&real)) {
            return Err(FileError::new(path, "includes itself"));
        }
        if self.open.len() >= limits::NESTING {
            return Err(FileError::new(path, format!("is included more than {} files deep", limits::NESTING)));
        }
        self.file(path)
    }
}
