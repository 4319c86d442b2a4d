//! `floatty convert`, as a user runs it.

use std::fs;
use std::path::Path;

use crate::support::{Run, floatty, run};

fn convert_in(directory: &Path, arguments: &str, input: &[u8]) -> Run {
    run(
        floatty()
            .current_dir(directory)
            .args(["convert", "--output", "json"])
            .args(arguments.split(' ')),
        input,
    )
}

fn convert(arguments: &str, input: &str) -> Run {
    convert_in(Path::new("."), arguments, input.as_bytes())
}

#[test]
fn values_are_answered_in_json() {
    let cases = [
        ("double --to half 0x1.00a0000000001p1", "0x4003", "2.006", r#""inexact""#),
        ("bfloat --to half --bits 0x4780", "0x7c00", "inf", r#""overflow","inexact""#),
        ("bf16 --to f16 --bits 477F", "0x7bf8", "65280", ""),
        (
            "fp128 --to ppc_fp128 0x1p1100",
            "0x00000000000000007ff0000000000000",
            "inf",
            r#""overflow","inexact""#,
        ),
        (
            "fp128 --to ppc_fp128 0x1.000000000000001p0",
            "0x3c300000000000003ff0000000000000",
            "1.0000000000000000008673617379884",
            "",
        ),
        (
            "half --to double -1e-9 --round down",
            "0xbe70000000000000",
            "-5.960464477539063e-8",
            r#""underflow","inexact""#,
        ),
        ("double --to i8 -2.9", "0xfe", "-2", r#""inexact""#),
        ("F64 --to I8 -2.9", "0xfe", "-2", r#""inexact""#),
        ("double --to u8 -inf", "0x00", "0", r#""invalid""#),
        ("i8 --to float --bits 0x80", "0xc3000000", "-128", ""),
        (
            "u128 --to float 340282366920938463463374607431768211455",
            "0x7f800000",
            "inf",
            r#""overflow","inexact""#,
        ),
    ];
    for (arguments, bits, value, flags) in cases {
        let run = convert(&format!("--from {arguments}"), "");
        let expected =
            format!("{{\"bits\":\"{bits}\",\"value\":\"{value}\",\"flags\":[{flags}]}}\n");
        assert_eq!((run.stdout, run.code), (expected, Some(0)), "{arguments}");
    }
}

#[test]
fn rejected_line_does_not_stop_others() {
    let run = convert("--from half --to float --bits", "\u{feff} 3c00 \r\n10000\n+1\n\nbc00");
    let refused: Vec<_> = run.stdout.lines().map(|line| line.starts_with("{\"error\"")).collect();
    assert_eq!((refused, run.code), (vec![false, true, true, false], Some(1)));
}

#[test]
fn bad_usage_is_exit_2() {
    for arguments in [
        "--to quarter 1",
        "--to i+8 1",
        "--to half --input a",
        "--to half --out b",
        "--to half --input a --out b 1",
        "--to half --to-endian big",
    ] {
        assert_eq!(convert(&format!("--from float {arguments}"), "").code, Some(2), "{arguments}");
    }
}

#[test]
fn array_is_converted_even_onto_itself() {
    let directory = tempfile::tempdir().unwrap();
    let (file, numbers) = (directory.path().join("a"), -100_000..100_001);
    fs::write(&file, numbers.clone().flat_map(|n| (n as f32).to_be_bytes()).collect::<Vec<_>>())
        .unwrap();
    for arguments in [
        "float --to x86_fp80 --from-endian big --to-x87-size 10",
        "x86_fp80 --to double --from-x87-size 10",
    ] {
        let run =
            convert_in(directory.path(), &format!("--from {arguments} --input a --out a"), b"");
        assert_eq!(
            (run.stdout.as_str(), run.stderr.as_str()),
            ("{\"count\":200001,\"flags\":[]}\n", "")
        );
    }
    assert!(
        fs::read(&file).unwrap()
            == numbers.flat_map(|n| f64::from(n).to_le_bytes()).collect::<Vec<_>>()
    );
    assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 1);
}

#[test]
fn failed_run_leaves_output_unchanged() {
    let directory = tempfile::tempdir().unwrap();
    let ragged = vec![0; 1_000_003];
    fs::write(directory.path().join("ragged"), &ragged).unwrap();
    fs::write(directory.path().join("out"), "precious").unwrap();
    let sizes = "has 1000003 bytes, which is not a multiple of the 4 bytes";
    // A pipe's length shows only at its end, after much has been written.
    let piped = cfg!(unix).then_some(("/dev/stdin", sizes));
    for (input, why) in
        [("ragged", sizes), ("missing", "cannot read missing"), (".", "cannot read .")]
            .into_iter()
            .chain(piped)
    {
        let run = convert_in(
            directory.path(),
            &format!("--from float --to half --input {input} --out out"),
            &ragged,
        );
        assert!(run.code == Some(2) && run.stderr.contains(why), "{}", run.stderr);
        assert_eq!(fs::read(directory.path().join("out")).unwrap(), b"precious");
        assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 2);
    }
}

#[cfg(unix)]
#[test]
fn interrupted_run_leaves_no_temporary_file() {
    use std::io::Write;
    use std::process::{Command, Stdio};
    let directory = tempfile::tempdir().unwrap();
    let mut convert = floatty();
    convert.args("convert --from u8 --to half --input /dev/stdin --out out".split(' '));
    let mut child = convert.current_dir(&directory).stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the conversion is under way once this returns.
    let mut input = child.stdin.take().unwrap();
    input.write_all(&vec![0; 4 << 20]).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(fs::read_dir(&directory).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn link_and_its_targets_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let directory = tempfile::tempdir().unwrap();
    let path = |name| directory.path().join(name);
    fs::write(path("in"), 1e9f32.to_le_bytes()).unwrap();
    fs::write(path("real"), "old").unwrap();
    fs::set_permissions(path("real"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real", path("link")).unwrap();
    let run = convert_in(directory.path(), "--from float --to half --input in --out link", b"");
    assert_eq!(run.stdout, "{\"count\":1,\"flags\":[\"overflow\",\"inexact\"]}\n");
    assert_eq!(fs::read(path("real")).unwrap(), [0x00, 0x7c]);
    assert_eq!(fs::metadata(path("link")).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn link_to_file_that_does_not_exist_is_followed() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name| directory.path().join(name);
    fs::write(path("in"), 1f32.to_le_bytes()).unwrap();
    std::os::unix::fs::symlink("real", path("link")).unwrap();
    convert_in(directory.path(), "--from float --to half --input in --out link", b"");
    assert_eq!(fs::read(path("real")).unwrap(), [0x00, 0x3c]);
    assert!(path("link").is_symlink());
}

#[cfg(unix)]
#[test]
fn array_on_standard_output_is_not_followed_by_summary() {
    let run = convert("--from u8 --to i8 --input /dev/stdin --out /dev/stdout", "abc");
    assert_eq!(run.stdout, "abc");
    assert_eq!(run.stderr, "converted 3 values; flags: none\n");
}

#[test]
fn small_formats_convert_with_and_without_saturation() {
    let cases = [
        ("float --to f8e4m3fn 464", "0x7e", "450", r#""inexact""#),
        ("float --to float8_e4m3fn -465", "0xff", "nan", r#""overflow","inexact""#),
        ("float --to F8E4M3FN --saturate -465", "0xfe", "-450", r#""overflow","inexact""#),
        ("float --to half --saturate 1e9", "0x7bff", "65500", r#""overflow","inexact""#),
        ("float --to f4e2m1fn nan", "0x0", "0", r#""invalid""#),
        ("f8e8m0fnu --to tf32 --bits 0x80", "0x20000", "2", ""),
    ];
    for (arguments, bits, value, flags) in cases {
        let expected = format!(r#"{{"bits":"{bits}","value":"{value}","flags":[{flags}]}}"#);
        assert_eq!(convert(&format!("--from {arguments}"), "").stdout.trim_end(), expected);
    }
    let ambiguous = convert("--from float --to e4m3 1", "");
    assert_eq!(ambiguous.code, Some(2));
    assert!(
        ambiguous.stderr.contains("`f8e4m3fn`") && ambiguous.stderr.contains("`f8e4m3`"),
        "{}",
        ambiguous.stderr
    );
}

#[test]
fn packed_arrays_round_trip_across_chunks() {
    let directory = tempfile::tempdir().unwrap();
    let (path, count) = (directory.path(), 3 * 30_000);
    let floats = [0.5f32, -6.0, 1.5].map(f32::to_le_bytes).concat().repeat(count / 3);
    fs::write(path.join("floats"), &floats).unwrap();
    for (format, bits, first_byte) in [("f4e2m1fn", 4, 0xf1), ("f6e2m3fn", 6, 0x04)] {
        convert_in(
            path,
            &format!("--from float --to {format} --to-packed --input floats --out packed"),
            b"",
        );
        let packed = fs::read(path.join("packed")).unwrap();
        assert_eq!((packed.len(), packed[0]), (count * bits / 8, first_byte));
        let run = convert_in(
            path,
            &format!("--from {format} --from-packed --to float --input packed --out unpacked"),
            b"",
        );
        assert_eq!(run.stdout, format!("{{\"count\":{count},\"flags\":[]}}\n"));
        assert!(fs::read(path.join("unpacked")).unwrap() == floats);
    }
    let run =
        convert_in(path, "--from float --to half --to-packed --input floats --out packed", b"");
    assert!(run.code == Some(2) && run.stderr.contains("fewer than 8 bits"), "{}", run.stderr);
}
