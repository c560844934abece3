//! Each feature, on listings and scripts.

use crate::editor::{Editor, URI, framed};
use serde_json::{Value, json};

const GAME: &str = "#!autostart 1
1 LET score=0: DIM a(3): LET a=1: LET w$=\"score\"
2 DEF FN f(x)=x+a
3 FOR i=1 TO 3: GOSUB 7: GO SUB @show: NEXT i
4 STOP
6 REM ** add one **
7 LET SCORE=score+FN f(a(i)): RETURN
@show: 9 LET x=VAL \"score\": PRINT x;w$: RETURN
";

fn strings<'a>(things: &'a Value, key: &str) -> Vec<&'a str> {
    things.as_array().unwrap().iter().map(|thing| thing[key].as_str().unwrap()).collect()
}

fn renumber(arguments: Value) -> Value {
    json!({ "command": "zxtower.renumber", "arguments": arguments })
}

#[test]
fn all_mistakes_and_warnings_are_published() {
    let mut editor = Editor::new();
    assert_eq!(editor.open(URI, "zxbasic", GAME), [Value::Null; 0]);
    let found = Value::from(editor.open(URI, "zxbasic", "10 PRNT\n20 PRINT \"A\n"));
    assert_eq!(editor.all_shown(&found), ["0:PRNT", "1:\"A"]);
    assert_eq!([&found[0]["severity"], &found[1]["severity"]], [1, 1]);
    let found = Value::from(editor.open(URI, "zxbasic", "10 PRINT lives\n"));
    assert_eq!((editor.all_shown(&found), &found[0]["severity"]), (vec!["0:lives".into()], &json!(2)));
    let found = Value::from(editor.open("untitled:1", "zxtower-script", "wiat 1s\ntype \"🮐\"; expct 1\n"));
    assert_eq!(editor.all_shown(&found), ["0:wiat", "1:expct"]);
    assert_eq!(editor.open(URI, "zxbasic", &"1 PRNT\n".repeat(3000)).len(), 1000);
}

#[cfg(unix)]
#[test]
fn an_include_is_read_from_the_editor_or_else_from_a_plain_file() {
    let mut editor = Editor::new();
    editor.sandbox.write("my lib/start.zxi", "wiat 1s\n");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(editor.sandbox.path("my lib/pipe"))
            .status()
            .unwrap()
            .success()
    );
    let folder = format!("file://{}/my%20lib", editor.sandbox.path("").display());
    let found = editor.open(&format!("{folder}/a.zxt"), "", "include \"pipe\"\n");
    assert!(found[0]["message"].as_str().unwrap().contains("not a plain file"), "{found:?}");
    let found = editor.open(&format!("{folder}/a.zxt"), "", "include \"start.zxi\"\n");
    assert!(found[0]["message"].as_str().unwrap().contains("wiat"), "{found:?}");
    let mended = json!({ "uri": format!("{folder}/start.zxi"), "version": 1, "text": "wait 1s\n" });
    editor.notify("textDocument/didOpen", json!({ "textDocument": mended }));
    assert!(editor.diagnostics().is_empty());
}

#[test]
fn tokens_are_placed_after_wide_graphics_and_split_at_line_ends() {
    let mut editor = Editor::start();
    let capabilities = editor.result("initialize", json!({ "capabilities": {} }))["capabilities"].take();
    editor.open(
        URI,
        "zxbasic",
        "#!machine zx81\r\n10 PRINT \"🮐\";SQR A\r\n20 PRINT \"A\\\r\nB\";1\r\n30 REM 🮑",
    );
    let data = editor.result("textDocument/semanticTokens/full", editor.document())["data"].take();
    let (mut line, mut column, mut found) = (0, 0, Vec::new());
    for token in serde_json::from_value::<Vec<usize>>(data).unwrap().chunks(5) {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let at = |character| json!({ "line": line, "character": character });
        let kind = capabilities["semanticTokensProvider"]["legend"]["tokenTypes"][token[3]].as_str().unwrap();
        found.push(format!(
            "{} {kind}",
            editor.shown(&json!({ "start": at(column), "end": at(column + token[2]) }))
        ));
    }
    let expected = "0:#!machine zx81 macro, 1:10 enumMember, 1:PRINT keyword, 1:\"🮐\" string, 1:SQR function, \
        1:A variable, 2:20 enumMember, 2:PRINT keyword, 2:\"A\\ string, 3:B\" string, 3:1 number, 4:30 enumMember, \
        4:REM 🮑 comment";
    assert_eq!(found.join(", "), expected);
}

#[test]
fn completion_suits_the_place_and_the_machine() {
    let mut editor = Editor::new();
    // The text with `^` at the cursor; a word that is offered, and the text that it replaces; one that is not.
    for (language, marked, offered, replaced, absent) in [
        ("zxbasic", "10 pr^", "PRINT", "pr", "SIN"),
        ("zxbasic", "10PR^", "PRINT", "PR", "SCROLL"),
        ("zxbasic", "#!machine zx81\n10 IF 1 THEN ^", "SCROLL", "", "BEEP"),
        ("zxbasic", "#!machine spectrum128\n10 CLS: P^", "PLAY", "P", "SOUND"),
        ("zxbasic", "#!machine ts2068\n10 ON ERR ^", "RESET", "", "PRINT"),
        ("zxbasic", "10 go s^", "GO SUB", "go s", "SIN"),
        ("zxbasic", "10 LET Score=1\n20 PRINT sc^", "Score", "sc", "PRINT"),
        ("zxbasic", "10 LET Score=1\n20 LET Sc^", "Score", "Sc", "Sc"),
        ("zxbasic", "10 PRINT ^", "INK", "", "CLS"),
        ("zxbasic", "10 CLS\n20 GOTO 1^", "10", "1", "CLS"),
        ("zxbasic", "@top: 10 CLS\n20 GO TO @t^", "@top", "@t", "10"),
        ("zxbasic", "10 DEF FN g()=1: LET a=FN ^", "g", "", "a"),
        ("zxbasic", "#!ma^\n10 CLS", "machine", "ma", "zx81"),
        ("zxbasic", "#!machine ^\n10 CLS", "ts2068", "", "machine"),
        ("zxtower-script", "wait 1s; ex^", "expect", "ex", "within"),
        ("zxtower-script", "wait u^", "until", "u", "expect"),
        ("zxtower-script", "machine zx81 --r^", "--ram", "--r", "until"),
    ] {
        editor.open(URI, language, &marked.replace('^', ""));
        let items = editor.ask("completion", marked);
        let labels = strings(&items, "label");
        let index = labels
            .iter()
            .position(|label| *label == offered)
            .unwrap_or_else(|| panic!("{marked}: {labels:?}"));
        assert_eq!(editor.shown(&items[index]["textEdit"]["range"])[2..], *replaced, "{marked}");
        assert!(!labels.contains(&absent), "{marked}");
    }
    editor.open(URI, "zxbasic", "# a\n10 PRINT \"b\": REM c \n20 PRINT \"d \n");
    for marked in ["# a^", "\"b^", "REM c^", "REM c ^", "\"d ^", "10^"] {
        assert_eq!(editor.ask("completion", marked), json!([]), "{marked}");
    }
}

#[test]
fn hover_explains_keywords_names_directives_and_steps() {
    let mut editor = Editor::new();
    for (language, text, marked, expected) in [
        ("zxbasic", GAME, "GO^SUB", "GO SUB line"),
        ("zxbasic", GAME, "^REM", "A comment"),
        ("zxbasic", GAME, "GOSUB ^7", "7 LET SCORE=score"),
        ("zxbasic", GAME, "SUB @s^how", "line 9"),
        ("zxbasic", GAME, "^a(i)", "An array of numbers, set in line 1"),
        ("zxbasic", GAME, "auto^start", "starts itself"),
        ("zxbasic", "10 GO TO 15\n20 CLS", "1^5", "no line 15. The next is 20"),
        ("zxbasic", "10 plot 1,1: rand", "pl^ot", "to 255"),
        ("zxbasic", "10 plot 1,1: rand", "rand^", "RANDOMIZE [seed]"),
        ("zxbasic", "#!machine zx81\n10 PLOT 1,1", "PL^OT", "to 63"),
        ("zxbasic", "10 LET a$=\"```\"", "^a$", "````text\n10 LET a$=\"```\"\n````\n"),
        ("zxtower-script", "WAIT input", "WA^IT", "wait until CONDITION"),
        ("zxtower-script", "type \"a\"; wait input", "in^put", "wait until CONDITION"),
    ] {
        editor.open(URI, language, text);
        let hover = editor.ask("hover", marked);
        assert!(
            hover["contents"]["value"].as_str().is_some_and(|it| it.contains(expected)),
            "{marked}: {hover}"
        );
    }
    assert_eq!(editor.ask("hover", "\"^a\""), Value::Null);
}

#[test]
fn definitions_and_references_tell_like_names_apart() {
    let mut editor = Editor::with(GAME);
    for (method, marked, expected) in [
        ("definition", "GOSUB ^7", &["6:7"][..]),
        ("definition", "SUB @show^", &["7:@show"]),
        ("definition", "score+FN ^f", &["2:f"]),
        ("definition", "x+^a", &["1:a"]),
        ("definition", "^STOP", &[]),
        ("references", "^score=0", &["1:score", "6:SCORE", "6:score", "7:score"]),
        ("references", "DIM ^a", &["1:a", "6:a"]),
        ("references", "^1 LET", &["0:1", "1:1"]),
        ("documentHighlight", "f(^x)", &["2:x", "2:x"]),
    ] {
        let found = editor.ask(method, marked);
        assert_eq!(editor.all_shown(&found), expected, "{method} {marked}");
    }
    let mut params = editor.at("^7 LET");
    params["context"] = json!({ "includeDeclaration": false });
    let found = editor.result("textDocument/references", params);
    assert_eq!((editor.all_shown(&found), strings(&found, "uri")), (vec!["3:7".into()], vec![URI]));
}

#[test]
fn the_outline_has_subroutines_and_cases() {
    let mut editor = Editor::with(GAME);
    let symbols = editor.result("textDocument/documentSymbol", editor.document());
    assert_eq!(strings(&symbols, "name"), ["score", "a()", "a", "w$", "FN f", "i", "7 add one", "@show"]);
    assert_eq!(editor.shown(&symbols[6]["range"]), "6:7 LET SCORE=score+FN f(a(i)): RETURN");
    assert_eq!(strings(&symbols[7]["children"], "name"), ["x"]);
    editor.open(
        "untitled:1",
        "zxtower-script",
        "# case \"no\"\nCASE \"one\"\nwait 1s\n\ncase \"two\"; wait 1s\n",
    );
    let symbols = editor.result("textDocument/documentSymbol", editor.document());
    assert_eq!(editor.all_shown(&symbols), ["1:CASE \"one\"\nwait 1s", "4:case \"two\"; wait 1s"]);
}

fn rename(editor: &mut Editor, marked: &str, name: &str) -> Value {
    let mut params = editor.at(marked);
    params["newName"] = name.into();
    editor.request("textDocument/rename", params)
}

#[test]
fn rename_changes_each_use_and_nothing_else() {
    let mut editor = Editor::with(GAME);
    let range = editor.ask("prepareRename", "SCO^RE");
    assert_eq!(editor.shown(&range), "6:SCORE");
    let total = GAME.replace("score", "total").replace("SCORE", "total").replace("w$=\"total", "w$=\"score");
    for (marked, name, expected) in [
        ("SCO^RE", "total", total),
        ("^w$=", "a", GAME.replace("w$", "a$")),
        ("DIM ^a", "x", GAME.replace("a(", "x(")),
        ("f(^x)", "i", GAME.replace("f(x)=x", "f(i)=i")),
        ("@sh^ow", "print_it", GAME.replace("@show", "@print_it")),
    ] {
        let response = rename(&mut editor, marked, name);
        assert_eq!(editor.edited(&response["result"]), expected, "{response}");
    }
}

#[test]
fn rename_refuses_a_name_that_would_change_the_program() {
    let mut editor = Editor::new();
    for (text, marked, name, why) in [
        (GAME, "^score=0", "A", "already in use, in line 1"),
        (GAME, "^score=0", "2nd", "starts with a letter"),
        (GAME, "^score=0", "my_score", "only letters"),
        (GAME, "^score=0", "", "starts with a letter"),
        (GAME, "^score=0", "s$", "only the name of a string"),
        (GAME, "^score=0", "len", "`LEN` is a keyword"),
        (GAME, "^w$=", "word$", "a string is one letter"),
        (GAME, "DIM ^a", "all", "an array is one letter"),
        (GAME, "NEXT ^i", "index", "a loop's variable is one letter"),
        (GAME, "FN ^f(x", "fun", "a function is one letter"),
        (GAME, "f(^x)", "a", "clash with a parameter"),
        (GAME, "@sh^ow", "a b", "a label has"),
        (GAME, "^4 STOP", "5", "Renumber"),
        (GAME, "ST^OP", "a", "can be renamed"),
        ("@a: CLS\n@b: GO TO @a", "^@b", "@A", "already in use"),
        ("10 LET a=1: PRINT a", "^a=", "a OR b", "cannot be used here"),
        ("Var n: Num = 1\n10 PRINT n", "PRINT ^n", "m", "`Var` line"),
    ] {
        editor.open(URI, "zxbasic", text);
        let response = rename(&mut editor, marked, name);
        assert!(
            response["error"]["message"].as_str().is_some_and(|it| it.contains(why)),
            "{name}: {response}"
        );
    }
}

#[test]
fn the_code_action_renumbers_and_names_what_it_cannot_follow() {
    let mut editor = Editor::with("# 1\r\n1 INPUT a: GO TO 3\r\n3 GO TO a*2\r\n");
    let actions = editor.result("textDocument/codeAction", editor.document());
    assert_eq!(editor.edited(&actions[0]["edit"]), "# 1\r\n10 INPUT a: GO TO 20\r\n20 GO TO a*2\r\n");
    assert!(strings(&actions, "title")[0].contains("line 3 of the file"), "{actions}");
    let mut params = editor.document();
    params["context"] = json!({ "only": ["quickfix"] });
    assert_eq!(editor.result("textDocument/codeAction", params), json!([]));
    for text in ["10 CLS\n20 CLS\n", "1 PRNT\n"] {
        editor.open(URI, "zxbasic", text);
        assert_eq!(editor.result("textDocument/codeAction", editor.document()), json!([]));
    }
}

#[test]
fn the_command_asks_the_editor_to_renumber() {
    let mut editor = Editor::with("1 INPUT a: GO TO 3\n3 GO TO a*2\n");
    editor.result("workspace/executeCommand", renumber(json!([URI, 100, 5])));
    let [request, warning] = <[Value; 2]>::try_from(std::mem::take(&mut editor.others)).unwrap();
    assert_eq!([&request["method"], &warning["method"]], ["workspace/applyEdit", "window/showMessage"]);
    assert_eq!(editor.edited(&request["params"]["edit"]), "100 INPUT a: GO TO 105\n105 GO TO a*2\n");
    editor.send(framed(
        &json!({ "id": request["id"], "result": { "applied": false, "failureReason": "read-only" } }),
    ));
    assert_eq!(editor.receive()["params"]["message"], "the listing was not renumbered: read-only");
    for (arguments, code) in [
        (json!([]), -32602),
        (json!(["file:///other.bas"]), -32602),
        (json!([URI, -1]), -32602),
        (json!([URI, 9999]), -32803),
        (json!([URI, null, 0]), -32803),
    ] {
        assert_eq!(editor.request("workspace/executeCommand", renumber(arguments))["error"]["code"], code);
    }
}

#[test]
fn an_editor_that_announces_nothing_gets_the_oldest_forms() {
    let mut editor = Editor::start();
    assert_eq!(
        editor.result("initialize", json!({ "capabilities": {} }))["capabilities"]["renameProvider"],
        true
    );
    editor.open(URI, "zxbasic", GAME);
    assert_eq!(editor.ask("hover", "^STOP")["contents"]["kind"], "plaintext");
    assert_eq!(editor.result("textDocument/documentSymbol", editor.document())[0]["location"]["uri"], URI);
    assert_eq!(editor.result("textDocument/codeAction", editor.document())[0]["command"], "zxtower.renumber");
    assert_eq!(rename(&mut editor, "NEXT ^i", "j")["result"]["changes"][URI][1]["newText"], "j");
    assert_eq!(editor.request("workspace/executeCommand", renumber(json!([URI])))["error"]["code"], -32803);
}
