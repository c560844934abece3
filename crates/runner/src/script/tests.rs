use super::*;
use basic::Value;

fn parsed(text: &str) -> Vec<Step> {
    parse(text).unwrap().into_iter().map(|(step, _)| step).collect()
}

#[test]
fn case_spacing_and_line_ends_change_nothing() {
    assert_eq!(
        parsed("# a; b\r\n\r\n\tWAIT\t\"a;#\"  Within 2 H # why\r\nExpect  d( 1 ,3 )=3 \r"),
        parsed("wait \"a;#\" within 2h; expect d( 1 ,3 )=3"),
    );
}

#[test]
fn strings_keep_the_escapes_of_listings() {
    let text = "\"\\@@\n".into();
    assert_eq!(parsed(r#"type "\"\@@\n""#), [Step::Type { text, within: Time::DEFAULT_TIMEOUT }]);
}

#[test]
fn a_variable_may_be_called_no() {
    let [Step::Expect(Expectation::Holds(check))] = &parsed("expect no = 1")[..] else { panic!() };
    assert_eq!(
        check.variable,
        Some((Variable { name: "NO".into(), subscripts: vec![] }, Value::Number(1.0)))
    );
}

#[test]
fn mistakes_have_a_place_and_a_cause() {
    for (text, place, cause) in [
        ("wait 1s; wiat 2s", "wiat", "did you mean `wait`?"),
        ("wait 2 fortnights", "fortnights", "expected a time"),
        ("type \"abc\nwait 1s", "\"abc", "never closed"),
        ("expect peek 70000 = 1", "70000", "an address"),
        ("expect screen \"a.doc\"", "\"a.doc\"", ".png"),
        ("wait input now", "now", "the end of the step"),
    ] {
        let mistake = parse(text).unwrap_err();
        assert_eq!(&text[mistake.span], place);
        assert!(mistake.message.contains(cause), "{}", mistake.message);
    }
}
