//! Scratch workspaces, and the programs that tests run in them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;
use walkdir::WalkDir;

pub const CLCGEN: &str = env!("CARGO_BIN_EXE_clcgen");

/// The smallest spec that generates.
pub const TWICE: &str = r#"summary = "Doubles x."
signature = "gentype twice(gentype x)"
gentypes = ["float"]

[[impl]]
body = "return x + x;"
"#;

/// Where tests put [`TWICE`].
pub const SPEC: &str = "specs/math/twice.toml";

/// A workspace with [`TWICE`] and its `out/`.
pub fn generated() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(SPEC, TWICE).clcgen(&["generate"]).exits(0);
    scratch
}

pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub struct Scratch {
    folder: TempDir,
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    /// An empty folder. Its path has a space and an accent, as users' do.
    pub fn bare() -> Self {
        Self { folder: TempDir::with_prefix("clcgen tést ").unwrap() }
    }

    /// A workspace with no targets and no builtins.
    pub fn new() -> Self {
        let scratch = Self::bare();
        scratch.write("specs/library.toml", "format = 1\n");
        scratch
    }

    /// With these of the standard targets.
    pub fn with_targets(targets: &[&str]) -> Self {
        let scratch = Self::new();
        targets.iter().for_each(|target| scratch.copy(&format!("specs/targets/{target}.toml")));
        scratch
    }

    /// With the standard targets, and the standard specs that any body of `builtins` reaches.
    pub fn with_builtins(builtins: &[&str]) -> Self {
        let scratch = Self::with_targets(&["amdgpu", "host", "nvptx", "spirv"]);
        let resolved = &standard().resolved;
        let library = &resolved.library;
        let mut pending = Vec::from_iter(builtins.iter().flat_map(|name| library.find(name).unwrap()));
        while let Some(index) = pending.pop() {
            let spec = &library.specs[index];
            if scratch.path(&spec.path).exists() {
                continue;
            }
            scratch.copy(&spec.path);
            pending.extend(library.targets.iter().flat_map(|target| resolved.reach(index, &target.name)));
            for implementation in &spec.impls {
                let clcgen::model::Body::Code(code) = &implementation.body else { continue };
                // The targets with a folder of overrides are not among these.
                if code.span.source.path.starts_with("specs/targets/") {
                    continue;
                }
                scratch.copy(&code.span.source.path);
                // No target's calls include those of a body that none of them takes.
                if implementation.targets.is_empty() {
                    let words = code.text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
                    let is_suffix = |rest: &str| !rest.starts_with(char::is_alphabetic);
                    let is_called = |other: &&clcgen::model::Spec| {
                        other.helper && words.clone().any(|word| word.strip_prefix(&other.name).is_some_and(is_suffix))
                    };
                    pending.extend(
                        library.specs.iter().filter(is_called).flat_map(|other| library.find(&other.name).unwrap()),
                    );
                }
            }
        }
        scratch
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Copies a file from the checkout to the same path here.
    pub fn copy(&self, path: &str) {
        self.write(path, fs::read(checkout().join(path)).unwrap());
    }

    /// Replaces text that must be there.
    pub fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old:?}");
        self.write(path, text.replace(old, new))
    }

    /// A command that runs in the workspace. All tests share one cache of clang's work.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        let cache = std::env::var_os("CLCGEN_CACHE").map_or_else(|| checkout().join(".clcgen"), PathBuf::from);
        command.current_dir(self.root()).env("CLCGEN_CACHE", cache).env("NO_COLOR", "1");
        // Under a git hook, these would point git at the checkout.
        command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
        command
    }

    /// Commits everything, to a repository that is made if need be.
    pub fn commit(&self) -> &Self {
        let script = "git init -q && git add -A && git -c user.name=test -c user.email= commit -qm test";
        let mut command = self.command("sh");
        Ran::from(command.args(["-c", script]).env("GIT_CONFIG_GLOBAL", "/dev/null")).exits(0);
        self
    }

    pub fn clcgen(&self, arguments: &[&str]) -> Ran {
        self.run(CLCGEN, arguments)
    }

    pub fn run(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> Ran {
        Ran::from(self.command(program).args(arguments))
    }

    /// Generates `out/`, and builds it with these CMake options and no warning.
    pub fn build(&self, options: &[&str]) -> &Self {
        self.clcgen(&["generate"]).exits(0);
        self.run("cmake", &[&["-S", "out", "-B", "build", "-G", "Ninja"], options].concat()).exits(0);
        let log = self.run("cmake", &["--build", "build"]).exits(0).stdout;
        assert!(!log.contains("warning"), "{log}");
        self
    }

    /// The symbols that a file under `build/lib/` defines for its users, in order.
    pub fn exports(&self, library: &str) -> Vec<String> {
        let symbols = self.run("llvm-nm-22", &["-jgU", &format!("build/lib/{library}")]).exits(0).stdout;
        symbols.lines().map(str::to_owned).collect()
    }

    /// A file under `build/lib/`, as LLVM IR.
    pub fn ir(&self, library: &str) -> String {
        self.run("llvm-dis-22", &[&format!("build/lib/{library}"), "-o", "-"]).exits(0).stdout
    }

    /// The path and bytes of each file under `folder`.
    pub fn files(&self, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let entries = WalkDir::new(self.path(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
        let file = |path: &Path| (path.strip_prefix(self.root()).unwrap().to_owned(), fs::read(path).unwrap());
        entries.filter(|entry| entry.file_type().is_file()).map(|entry| file(entry.path())).collect()
    }
}

/// The standard specs, built once.
pub fn standard() -> &'static clcgen::Project {
    static PROJECT: std::sync::OnceLock<clcgen::Project> = std::sync::OnceLock::new();
    PROJECT.get_or_init(|| clcgen::Project::build(&clcgen::Workspace::standard()).unwrap())
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        let Output { status, stdout, stderr } = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        Self { code: status.code(), stdout: text(stdout), stderr: text(stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in\n{}", self.stdout))
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that it printed `text`, on either stream.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }
}
