//! The variables of a table, and the expansion of a template over them.
//!
//! A capital letter in a template is a variable. The template stands for every text that results
//! from giving each variable one of its values, the same one throughout.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::Alternatives;

const LETTERS: usize = 26;

/// The definitions of one table, by letter.
#[derive(Default)]
pub(super) struct Variables([Variable; LETTERS]);

#[derive(Default)]
struct Variable {
    /// The first letter of the line that defines this one. Letters of one line change together.
    group: usize,
    values: Vec<&'static str>,
}

/// For each group of variables, the position of the chosen value.
pub(super) type Choices = [Option<u8>; LETTERS];

/// Where the variables of a template are.
#[derive(Clone, Copy)]
pub(super) enum Syntax {
    /// Anywhere, since no type's name has a capital.
    Signature,
    /// Only between braces.
    Name,
}

fn variable_index(letter: char) -> Option<usize> {
    letter.is_ascii_uppercase().then(|| letter as usize - 'A' as usize)
}

impl Variables {
    /// Reads the two sides of `I U = char uchar | short ushort`. The value `-` is empty.
    pub(super) fn define(&mut self, letters: &str, rows: &'static str) {
        let slots: Vec<_> = letters.chars().filter_map(variable_index).collect();
        for row in rows.split('|') {
            for (&slot, value) in slots.iter().zip(row.split_whitespace()) {
                self.0[slot].group = slots[0];
                self.0[slot].values.push(if value == "-" { "" } else { value });
            }
        }
    }

    /// Calls `visit` with every text that `template` stands for, given the choices already made.
    pub(super) fn expand(
        &self,
        template: &str,
        syntax: Syntax,
        mut choices: Choices,
        visit: &mut impl FnMut(String, Choices),
    ) {
        let mut text = String::with_capacity(2 * template.len());
        match self.substitute(template, syntax, &choices, &mut text) {
            Ok(()) => visit(text, choices),
            Err(unbound) => {
                for row in 0..unbound.values.len() {
                    choices[unbound.group] = Some(row as u8);
                    self.expand(template, syntax, choices, visit);
                }
            }
        }
    }

    /// Appends `template` to `text`, or stops at the first variable that has no value yet.
    fn substitute(
        &self,
        template: &str,
        syntax: Syntax,
        choices: &Choices,
        text: &mut String,
    ) -> Result<(), &Variable> {
        let mut is_active = matches!(syntax, Syntax::Signature);
        for c in template.chars() {
            match (syntax, c, variable_index(c)) {
                (Syntax::Name, '{' | '}', _) => is_active = c == '{',
                (_, _, Some(slot)) if is_active => {
                    let variable = &self.0[slot];
                    let row = choices[variable.group].ok_or(variable)?;
                    let value = variable.values[usize::from(row)];
                    self.substitute(value, Syntax::Signature, choices, text)?;
                }
                _ => text.push(c),
            }
        }
        Ok(())
    }

    /// `template` with the choices already made filled in.
    pub(super) fn expand_partially(&self, template: &str, choices: &Choices) -> String {
        let mut text = String::new();
        for letter in template.split_inclusive(|_| true) {
            let length = text.len();
            if self.substitute(letter, Syntax::Signature, choices, &mut text).is_err() {
                text.replace_range(length.., letter);
            }
        }
        text
    }

    /// Writes `, where T is S or vecN<S>; S is …` for the variables that `template` uses.
    pub(super) fn write_definitions(
        &self,
        template: &str,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let mut letters: Vec<_> = template.chars().collect();
        let mut explained = [false; LETTERS];
        let (mut next, mut separator) = (0, ", where");
        while let Some(&letter) = letters.get(next) {
            next += 1;
            let Some(slot) = variable_index(letter).filter(|&slot| !explained[slot]) else {
                continue;
            };
            let values = &self.0[slot].values;
            write!(f, "{separator} {letter} is {}", Alternatives(values))?;
            letters.extend(values.iter().flat_map(|value| value.chars()));
            (explained[slot], separator) = (true, ";");
        }
        Ok(())
    }
}
