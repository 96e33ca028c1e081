//! `generate --watch`.

use crate::support::{CLCGEN, Scratch, TWICE};
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc;
use std::time::Duration;

/// Only so that a fault fails the test and does not hang it.
const PATIENCE: Duration = Duration::from_secs(120);

struct KilledOnDrop(Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn it_follows_edits_and_new_folders_and_outlives_an_error_while_logs_grow() {
    let scratch = Scratch::new();
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = scratch.command(CLCGEN);
    command.args(["generate", "--watch"]).stdout(writer.try_clone().unwrap()).stderr(writer);
    let _child = KilledOnDrop(command.spawn().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|l| sender.send(l)));
    let wait_for = |text: &str| while !lines.recv_timeout(PATIENCE).expect(text).contains(text) {};

    wait_for("from 0 specs");
    let logs = "while :; do echo >> build.log; echo >> specs/notes.log; sleep 0.02; done";
    let _writer = KilledOnDrop(scratch.command("sh").args(["-c", logs]).spawn().unwrap());
    scratch.write("specs/math/twice.toml", TWICE.replace("x + x", "lost(x)"));
    wait_for("unknown function `lost`");
    scratch.write("specs/math/twice.toml", TWICE);
    wait_for("from 1 spec");
    scratch.write("templates/source.cl.tera", "// Ours.\n{% include \"unit.tera\" %}");
    wait_for("0 new, 2 changed");
    assert!(scratch.read("out/clc/lib/generic/math/clc_twice.cl").contains("// Ours.\n"));
}
