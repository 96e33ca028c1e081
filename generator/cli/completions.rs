use super::{Outcome, print};
use crate::Diagnostics;
use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Arguments {
    shell: Shell,
}

pub fn run(arguments: &Arguments) -> Result<Outcome, Diagnostics> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut super::Arguments::command(), "clcgen", &mut script);
    print::out(&String::from_utf8_lossy(&script))?;
    Ok(Outcome::Fine)
}
