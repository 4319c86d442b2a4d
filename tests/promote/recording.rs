//! The compact format of a compiler's recorded answers.
//!
//! The cases are generated, so a file contains only answers. It starts with the distinct answers,
//! one a line. Then each suite has a [heading](format_heading) and, for each case in order, its
//! answer's number in two digits of base 62, or a dot if it is the same as the last.

use std::collections::HashMap;

use crate::cases::{self, Case, Extra};
use crate::dialects::Setting;
use crate::oracle::{self, Answer};
use crate::support;

const DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LINE: usize = 200;

/// A suite's `name` and the digest of its `cases`, so that a recording of other queries is
/// detected.
///
/// The digest is 64-bit FNV-1a: the hashers of `std` may change between releases.
pub fn format_heading(name: &str, cases: &[Case]) -> String {
    let bytes = cases.iter().flat_map(|case| {
        let extra = match case.extra {
            Extra::Nothing => "",
            Extra::Evaluation => "evaluation",
            Extra::Bits => "bits",
        };
        format!("{}\t{extra}\n", case.query()).into_bytes()
    });
    let digest = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |digest, byte| {
        (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    format!("{name} {digest:016x}")
}

/// Each suite's answers, by the suite's heading.
pub fn read(setting: &Setting) -> HashMap<String, Vec<Answer>> {
    let text = support::recording(&format!("promote/{}.txt", setting.name()), || record(setting));
    let mut sections = text.split("\n# ");
    let answers: Vec<_> = sections.next().unwrap().lines().map(Answer::parse).collect();
    let digit = |byte| DIGITS.iter().position(|&digit| digit == byte).unwrap();
    let suites = sections.map(|section| {
        let (heading, rows) = section.split_once('\n').unwrap_or((section, ""));
        let (mut bytes, mut number) = (rows.bytes().filter(|&byte| byte != b'\n'), 0);
        let suite = std::iter::from_fn(|| {
            if let high @ (b'0'..) = bytes.next()? {
                number = digit(high) * DIGITS.len() + digit(bytes.next()?);
            }
            Some(answers[number].clone())
        });
        (heading.to_string(), suite.collect())
    });
    suites.collect()
}

fn record(setting: &Setting) -> String {
    let (mut distinct, mut numbers, mut suites) = (Vec::new(), HashMap::new(), String::new());
    cases::for_each_suite(setting, |suite, cases| {
        let answers = oracle::ask(setting, cases);
        suites += &format!("\n# {}", format_heading(suite, cases));
        for (index, answer) in answers.iter().enumerate() {
            let number = *numbers.entry(answer.to_string()).or_insert_with_key(|line| {
                distinct.push(line.clone());
                distinct.len() - 1
            });
            suites.extend((index % (LINE / 2) == 0).then_some('\n'));
            match index > 0 && answers[index - 1] == *answer {
                true => suites.push('.'),
                false => suites.extend(
                    [number / DIGITS.len(), number % DIGITS.len()]
                        .map(|index| char::from(DIGITS[index])),
                ),
            }
        }
        answers
    });
    distinct.join("\n") + &suites + "\n"
}
