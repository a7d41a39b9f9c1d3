//! The process that runs libclang.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use super::{CONFIG, open};
use crate::client::Client;
use crate::support::Folder;

/// Waits until a child of the server reads the pipe, and kills it there.
fn kill_reader(client: &Client, pipe: &Path, then: impl FnOnce()) {
    let _writer = File::options().write(true).open(pipe).unwrap();
    let threads = fs::read_dir(format!("/proc/{}/task", client.process_id())).unwrap();
    let children: String = threads.filter_map(|it| fs::read_to_string(it.ok()?.path().join("children")).ok()).collect();
    fs::remove_file(pipe).unwrap();
    then();
    assert!(Command::new("sh").arg("-c").arg(format!("kill -KILL {children}")).status().unwrap().success());
}

#[test]
fn a_killed_child_is_replaced_at_once_and_after_several_at_the_next_edit() {
    for (kills, first_codes) in [(1, ["ConversionFailure"]), (3, ["cpp-unavailable"])] {
        // The header lies where no change is noticed.
        let outside = Folder::with(&[]);
        let header = outside.path().join("a.h");
        let make_pipe = || assert!(Command::new("mkfifo").arg(&header).status().unwrap().success());
        make_pipe();
        let folder = Folder::with(&[
            ("main.carbon", "import Cpp library \"a.h\";\nlet n: bool = Cpp.n;\n"),
            (CONFIG, &format!("clang-args = [\"-I{}\"]\n", outside.path().display())),
        ]);
        let (mut client, uri) = open(&folder);
        (1..kills).for_each(|_| kill_reader(&client, &header, make_pipe));
        kill_reader(&client, &header, || outside.write("a.h", "int n;\n"));
        client.await_codes(&uri, &first_codes);
        client.edit(&uri, (2, 0), (2, 0), "\n");
        client.await_codes(&uri, &["ConversionFailure"]);
    }
}
