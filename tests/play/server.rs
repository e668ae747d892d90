//! `urlab serve`, spoken to as its page does.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::{Sandbox, assert_has};

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(sandbox: &Sandbox, more: &str) -> Self {
        let mut command = sandbox.command(&format!("serve --port 0 --no-open {more}"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        let port = url.trim().strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/');
        Self { child, address: format!("127.0.0.1:{port}") }
    }

    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let mut reply = Vec::new();
        let usual = format!(
            "Connection: close\r\nContent-Type: application/json\r\nContent-Length: {}",
            body.len()
        );
        // The server may hang up on a request that it refuses before reading all of it.
        let _ = stream.write_all(
            format!("{request} HTTP/1.1\r\n{headers}\r\n{usual}\r\n\r\n{body}").as_bytes(),
        );
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8(reply).unwrap();
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn ask(&self, request: &str, body: &str) -> (u16, String) {
        self.send(request, &format!("Host: {}", self.address), body)
    }

    fn json(&self, request: &str, body: Value) -> Value {
        let (status, reply) =
            self.ask(request, &if body.is_null() { String::new() } else { body.to_string() });
        assert_eq!(status, 200, "{request}: {reply}");
        serde_json::from_str(&reply).unwrap()
    }

    fn new_game(&self, variant: &str, players: [&str; 2]) -> Value {
        self.json(
            "POST /api/games",
            json!({ "rules": { "name": variant }, "players": players, "starts": true }),
        )
    }

    fn act(&self, game: &Value, act: &str) -> Value {
        let action = json!({ "act": act, "choice": 0, "piece": 1 });
        self.json("POST /api/game", json!({ "saved": game["saved"], "action": action }))
    }

    fn again(&self, game: &Value) -> Value {
        self.json("POST /api/game", json!({ "saved": game["saved"] }))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn a_turn_is_rolled_played_undone_and_ended_and_a_restart_changes_nothing() {
    let sandbox = Sandbox::new();
    let variant = "finkel+pieces=2+dice={3=1}";
    let server = Server::start(&sandbox, &format!("-v {variant}"));
    let rolled = server.act(&server.new_game(variant, ["human", "greedy"]), "roll");
    assert_eq!(rolled["choices"][0]["path"], json!([1, 2, 3]));
    let moved = server.act(&rolled, "choose");
    assert_eq!(
        (&moved["phase"], &moved["frame"]["steps"]),
        (&json!("end-turn"), &json!([[0, 3], [0, 0]]))
    );
    let server = Server::start(&sandbox, "");
    assert_eq!(server.again(&moved), moved);
    let undone = server.act(&moved, "undo");
    assert_eq!((&undone["frame"], &undone["choices"]), (&rolled["frame"], &rolled["choices"]));
    let ended = server.act(&server.act(&undone, "choose"), "end-turn");
    let for_the_bot = json!({ "saved": ended["saved"], "action": { "act": "roll" } }).to_string();
    assert_eq!(server.ask("POST /api/game", &for_the_bot).0, 400);
    assert_eq!(
        server.act(&server.act(&ended, "bot"), "bot")["frame"]["steps"],
        json!([[0, 3], [3, 0]])
    );
}

#[test]
fn a_bot_that_cannot_get_ready_says_why() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let start = Instant::now();
    let mut game = server.new_game("murray", ["perfect", "human"]);
    while game["preparing"] == true && start.elapsed() < Duration::from_secs(20) {
        std::thread::sleep(Duration::from_millis(50));
        game = server.again(&game);
    }
    assert_eq!(game["stuck"], true);
    assert_has(game["prompt"].as_str().unwrap(), &["It cannot play", "murray"]);
}

#[test]
fn only_its_own_page_is_answered_and_sizes_are_bounded() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let own = &server.address;
    let status = |headers: String| server.send("GET /api/menu", &headers, "").0;
    assert_eq!(status(format!("Host: {own}\r\nOrigin: http://{own}")), 200);
    assert_eq!(status(format!("Host: {}", own.replace("127.0.0.1", "other.invalid"))), 403);
    assert_eq!(status(format!("Host: {own}\r\nOrigin: http://other.invalid")), 403);
    assert_eq!(status(format!("Host: {own}\r\nOrigin: null")), 403);
    // Through a tunnel the browser names another port than the server's.
    for host in ["localhost:9000", "127.0.0.1:9000", "[::1]:9000", "localhost", "[::1]"] {
        assert_eq!(status(format!("Host: {host}")), 200, "{host}");
        assert_eq!(status(format!("Host: {host}\r\nOrigin: http://{host}")), 200, "{host}");
        assert_eq!(status(format!("Host: {host}\r\nOrigin: http://localhost:9001")), 403, "{host}");
    }
    for host in
        ["localhost.other.invalid:9000", "localhost:9000.other.invalid", "other.invalid:9000"]
    {
        assert_eq!(status(format!("Host: {host}\r\nOrigin: http://{host}")), 403, "{host}");
    }
    assert_eq!(server.ask("POST /api/records", &" ".repeat((1 << 20) + 1)).0, 413);

    let port = own.rsplit(':').next().unwrap();
    assert_has(
        &sandbox.exits(1, &format!("serve --no-open --port {port}")).1,
        &["cannot listen on port"],
    );
}

#[test]
fn a_request_cannot_name_a_file_or_a_program() {
    let sandbox = Sandbox::new();
    for file in ["mine.toml", "variants/mine.toml", "variants/finkel.toml"] {
        sandbox.write(file, "pieces = 3");
    }
    sandbox.write("strategies/mine.toml", "kind = \"priority\"");
    let server = Server::start(&sandbox, "");
    let start = |rules: Value, bot: &str| {
        server.ask(
            "POST /api/games",
            &json!({ "rules": rules, "players": ["human", bot] }).to_string(),
        )
    };
    for name in ["mine", "mine.toml"] {
        assert_has(&start(json!({ "name": name }), "greedy").1, &["has no variant"]);
        assert_has(&start(json!({ "name": "finkel" }), name).1, &["has no bot"]);
        for text in [format!("extends = {name:?}"), format!("```\nEXTENDS = “{name}”\n```")] {
            assert_has(&start(json!({ "toml": text }), "greedy").1, &["only a built-in"]);
        }
    }
    assert_has(&start(json!({ "name": "finkel" }), "external").1, &["has no bot"]);
    assert_eq!(
        server.json("POST /api/drafts", json!({ "toml": "extends = \"Finkel\"" }))["keys"]["pieces"],
        7
    );
}

#[test]
fn every_variant_passes_through_the_workshop_unchanged() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    for entry in server.json("GET /api/menu", Value::Null)["variants"].as_array().unwrap() {
        let keys = server.json("POST /api/drafts", json!({ "name": entry["name"] }))["keys"].take();
        let edit = json!({ "edit": { "toml": "", "before": {}, "after": keys } });
        let text = server.json("POST /api/drafts", edit)["toml"].take();
        let rules = |variant: urlab::Variant| {
            variant.to_toml().split_once("board = ").unwrap().1.to_owned()
        };
        let original = urlab::Variant::load(entry["name"].as_str().unwrap()).unwrap();
        assert_eq!(
            rules(urlab::Variant::from_toml("draft", text.as_str().unwrap()).unwrap()),
            rules(original)
        );
    }
}

#[test]
fn comparisons_run_side_by_side_up_to_a_limit_and_can_be_cancelled() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let pair = |pieces: u8| json!({ "original": { "name": "murray" }, "draft": { "toml": format!("pieces = {pieces}") } });
    for pieces in [15, 15, 14, 13] {
        assert!(server.json("POST /api/comparison", pair(pieces))["progress"].is_string());
    }
    assert_has(&server.ask("POST /api/comparison", &pair(12).to_string()).1, &["3 others"]);
    server.json("DELETE /api/comparison", pair(15));
    assert!(server.json("POST /api/comparison", pair(12))["progress"].is_string());
}

#[test]
fn a_roll_with_no_move_gives_its_reason() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    for (rules, reason) in [
        (
            "pieces = 1\nstart = [14]\ndice = { 1 = 1, 2 = 999999 }",
            "needs the exact roll to go home",
        ),
        (
            "pieces = 1\nenter_rolls = [1]\ndice = { 1 = 1, 2 = 999999 }",
            "lets no waiting piece enter",
        ),
        (
            "pieces = 1\nstart = [6]\ndark.start = [8]\ndice = { 1 = 1, 2 = 999999 }",
            "an enemy is safe",
        ),
        (
            "pieces = 2\nstart = [12, 14]\ndark.start = []\ndice = { 1 = 1, 2 = 999999 }",
            "your own piece is in the way",
        ),
        (
            "pieces = 1\ndice = { 1 = 1, 2 = 999999 }\n[[square]]\nat = 'A4'\nstop = true",
            "the way is barred",
        ),
    ] {
        let request = json!({ "rules": { "toml": rules }, "players": ["human", "human"], "starts": true, "seed": "1" });
        let rolled = server.act(&server.json("POST /api/games", request), "roll");
        assert_has(rolled["prompt"].as_str().unwrap(), &["No move with a 2", reason]);
    }
}

#[test]
fn a_faulty_draft_keeps_its_board_its_route_and_its_effects_and_no_text_breaks_the_check() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let check = |text: &str| server.json("POST /api/drafts", json!({ "toml": text }));
    let draft = check(
        "rosettes = 'B2'\nDark-Pieces = 'x'\nroute = 'A4 A1 B2'\n[[square]]\nat = 'A2'\nstop = true",
    );
    assert_eq!(draft["keys"]["board"], "o o o o . . o o\no * o o o o o o\no o o o . . o o\n");
    assert_eq!(
        (&draft["routes"][0], &draft["effects"]["A2"]["labels"]),
        (&json!(["A4", "A3", "A2", "A1"]), &json!(["stop"]))
    );
    assert!(
        draft["faults"]
            .as_array()
            .unwrap()
            .iter()
            .any(|fault| fault["path"] == json!(["dark_pieces"]))
    );
    for key in
        ["board", "route", "dark_route", "dice", "square", "piece", "betting", "dark", "extends"]
    {
        for value in ["''", "7", "[]", "{}", "[{}]", "[1]"] {
            assert!(check(&format!("{key} = {value}"))["keys"].is_object(), "{key} = {value}");
        }
    }
}

#[test]
fn the_sample_of_a_saved_game_goes_on_with_its_bot_and_its_roll() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "");
    let (status, reply) =
        server.ask("POST /api/records", include_str!("../samples/record-1-saved/finkel.toml"));
    assert_eq!(status, 200, "{reply}");
    let game: Value = serde_json::from_str(&reply).unwrap();
    assert_eq!((&game["roll"]["value"], &game["sides"][1]["bot"]), (&json!(2), &json!(true)));
}
