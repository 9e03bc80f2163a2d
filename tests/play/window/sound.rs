//! Sound devices that come and go. ALSA's `file` plugin, writing to a FIFO, stands in for each.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::thread;

use super::desktop::{Desktop, eventually};

/// Makes a new device the default, and unplugs it once it has played something.
fn listen_on(desktop: &Desktop, device: &str) {
    desktop.run("mkfifo", device);
    let config = format!("pcm.!default {{ type file; slave.pcm {{ type null }}; file {device} }}");
    // ALSA reads its configuration again only if that is another file, or a second newer.
    fs::write(desktop.path("next.conf"), config).unwrap();
    fs::rename(desktop.path("next.conf"), desktop.path("alsa.conf")).unwrap();
    let fifo = desktop.path(device);
    let listener = thread::spawn(move || {
        BufReader::new(File::open(fifo).unwrap()).bytes().any(|byte| byte.unwrap() != 0)
    });
    eventually("the device is used", || listener.is_finished());
    assert!(listener.join().unwrap(), "{device} got only silence");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_music_comes_back_when_a_device_does_and_moves_to_the_next() {
    let desktop = Desktop::new();
    let _game = desktop.launch("--narrate");
    let says = |news| eventually(news, || desktop.read("stdout").contains(news));
    says("Playing without sound");
    listen_on(&desktop, "speakers");
    says("The sound is back");
    listen_on(&desktop, "headphones");
}
