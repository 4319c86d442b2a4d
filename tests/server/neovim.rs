//! A real editor, configured as the manual says.

use std::process::Command;
use std::{env, fs};

use crate::client::PROMOTIONS;
use crate::support;

#[test]
#[ignore = "requires Neovim 0.11 and libclang"]
fn neovim_shows_a_finding_and_applies_its_fix() {
    let manual = fs::read_to_string(support::repository("docs/editors.md")).unwrap();
    let configuration = manual.split("```lua").nth(1).unwrap().split("```").next().unwrap();
    let program = support::floatty().get_program().to_owned();
    let search_path = env::var_os("PATH").unwrap();
    let directories = std::path::Path::new(&program).parent().map(Into::into).into_iter();
    let search_path = env::join_paths(directories.chain(env::split_paths(&search_path))).unwrap();
    for (name, source) in [
        ("a.c", "\u{feff}/* é😀 */ float f(float x) { return x * 0.1; }\r\n"),
        ("a.cpp", "namespace n {\n/* é😀 */ auto f(float x) -> float { return x * 0.1; }\n}\n"),
    ] {
        let directory = tempfile::tempdir().unwrap();
        for (name, text) in [PROMOTIONS, ("init.lua", configuration), (name, source)] {
            fs::write(directory.path().join(name), text).unwrap();
        }
        let mut command =
            Command::new(env::var_os("FLOATTY_NEOVIM").unwrap_or_else(|| "nvim".into()));
        command
            .current_dir(&directory)
            .env("PATH", &search_path)
            .env("XDG_STATE_HOME", directory.path());
        command
            .args(["--headless", "-u", "init.lua", name, "-l"])
            .arg(support::repository("tests/server/neovim.lua"));
        let run = support::run(&mut command, "");
        assert_eq!((run.code, &*run.stdout), (Some(0), "double-promotion x\n"), "{}", run.stderr);
        assert_eq!(
            fs::read_to_string(directory.path().join(name)).unwrap(),
            source.replace("0.1", "0.1f")
        );
    }
}
