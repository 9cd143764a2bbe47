//! Clients that misbehave. Every step here is checked against a twin that has no listener.

use std::io::{ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};

use wits::debug::Edit;
use wits::debug::protocol::{MAX_CLIENTS, Query, greeting};
use wits_inspector::source::{AttachError, Client};

use super::{Game, selecting, until};

impl Game {
    fn connect(&self, bytes: &[u8]) -> TcpStream {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(bytes).unwrap();
        stream
    }

    fn greeted(&self) -> TcpStream {
        let (mut stream, mut line) = (self.connect(greeting().as_bytes()), greeting().into_bytes());
        stream.read_exact(&mut line).unwrap();
        assert_eq!(line, greeting().as_bytes());
        stream
    }

    /// Steps until the game has closed a connection, and gives what it sent.
    fn outlast(&mut self, mut stream: TcpStream) -> String {
        stream.set_nonblocking(true).unwrap();
        let mut sent = Vec::new();
        until(|| {
            self.step();
            let is_open = |error: std::io::Error| error.kind() == ErrorKind::WouldBlock;
            (!stream.read_to_end(&mut sent).is_err_and(is_open)).then_some(())
        });
        String::from_utf8_lossy(&sent).into()
    }

    fn still_serves(&mut self) {
        let mut client = until(|| Client::attach(self.address).ok());
        assert_eq!(self.report(&mut client, &Query::default()).frame.entities.len(), 2);
    }
}

fn framed(query: &Query) -> Vec<u8> {
    let packed = rmp_serde::to_vec_named(query).unwrap();
    [&(packed.len() as u32).to_le_bytes(), &packed[..]].concat()
}

#[test]
fn a_stranger_is_told_what_it_reached() {
    let mut game = Game::new();
    let page = game.outlast(game.connect(b"POST / HTTP/1.1\r\nHost: localhost\r\n\r\nWITS 1"));
    assert!(page.starts_with("HTTP/1.1 400") && page.contains("wits inspect PORT"), "{page}");
    for line in ["WITS 1 0.2.0\n".into(), "WITS 2 9.9.9\n".into(), "WITS ".repeat(99)] {
        let refusal = game.outlast(game.connect(String::as_bytes(&line)));
        assert!(refusal.starts_with("WITS REFUSED the game has Wits"), "{refusal}");
    }
    game.still_serves();
}

#[test]
fn a_client_that_lies_or_floods_is_dropped_unanswered() {
    let mut game = Game::new();
    let edit = Edit::Key { agent: game.ann, name: "alarm".into(), value: true.into() };
    let greedy = Query { edits: vec![edit; Query::MAX_EDITS + 1], ..Query::default() };
    let huge_list = [6, 0, 0, 0, 0xdd, 0xff, 0xff, 0xff, 0xff, 0];
    let deep = [&4000_u32.to_le_bytes()[..], &[0x81, 0xa1, b'x'], &[0x91; 3997]].concat();
    let (flood, greedy) = (framed(&Query::default()).repeat(50), framed(&greedy));
    for bytes in [&[0xff; 4][..], &[0; 4], b"\x03\0\0\0abc", &huge_list, &deep, &flood, &greedy] {
        let mut stream = game.greeted();
        stream.write_all(bytes).unwrap();
        assert_eq!(game.outlast(stream), "", "{bytes:?}");
    }
    game.still_serves();
}

#[test]
fn clients_that_stall_are_dropped() {
    let mut game = Game::new();
    let mut admitted: Vec<_> = (0..MAX_CLIENTS).map(|_| game.greeted()).collect();
    let refusal = Client::attach(game.address).unwrap_err().to_string();
    assert_eq!(refusal, "the game already has 4 windows attached");
    let query = framed(&selecting(game.ann));
    admitted[0].write_all(&query).unwrap();
    admitted[1].write_all(&query[..9]).unwrap();
    admitted.push(game.connect(b"WI"));
    admitted.into_iter().for_each(|stream| _ = game.outlast(stream));
    game.still_serves();
}

#[test]
fn clients_that_vanish_or_keep_silent_lock_nobody_out_of_a_game_that_does_not_step() {
    let mut game = Game::new();
    let _silent: Vec<_> = (0..20).map(|_| game.connect(b"")).collect();
    for _ in 0..3 * MAX_CLIENTS {
        until(|| Client::attach(game.address).ok()).send(&selecting(game.bob)).unwrap();
    }
    game.still_serves();
}

#[test]
fn the_port_is_on_loopback_and_is_freed() {
    fn is_shared_between_threads<T: Send + Sync>(_: &T) {}
    let Game { mut world, mut twin, address, .. } = Game::new();
    is_shared_between_threads(&world);
    assert_eq!(address.ip().to_string(), "127.0.0.1");
    assert_eq!(world.listen(address.port()).unwrap(), address);
    let other = twin.listen(0).unwrap();
    assert_eq!(twin.listen(address.port()).unwrap_err().kind(), ErrorKind::AddrInUse);
    let mut clients = [address, other].map(|address| Client::attach(address).unwrap());
    world.stop_listening();
    drop(twin);
    for client in &mut clients {
        assert_eq!(until(|| client.report().err()), AttachError::Gone);
    }
    assert_eq!(world.listen(other.port()).unwrap(), other);
}

#[test]
fn a_client_trusts_no_server() {
    let attach_to = |reply: Vec<u8>| {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = server.local_addr().unwrap();
        let client = std::thread::spawn(move || {
            let mut client = Client::attach(address)?;
            client.send(&Query::default())?;
            until(|| client.report().transpose()).map(drop)
        });
        let (mut stream, _) = server.accept().unwrap();
        let (line, rest) = reply.split_at(reply.iter().position(|it| *it == b'\n').unwrap() + 1);
        stream.read_exact(&mut greeting().into_bytes()).unwrap();
        stream.write_all(line).unwrap();
        if !rest.is_empty() {
            stream.read_exact(&mut framed(&Query::default())).unwrap();
            stream.write_all(rest).unwrap();
        }
        client.join().unwrap().unwrap_err()
    };
    assert_eq!(attach_to(b"220 mail here\n".into()), AttachError::Foreign);
    assert!(!attach_to(b"WITS REFUSED \x1b[2J\n".into()).to_string().contains('\x1b'));
    for garbage in [&[0xff; 4][..], b"\x02\0\0\0hi"] {
        let error = attach_to([greeting().as_bytes(), garbage].concat());
        assert!(matches!(error, AttachError::Garbled(_)), "{error}");
    }
}
