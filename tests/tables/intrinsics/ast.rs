//! The file-scope declarations in the output of `-ast-dump`.

use std::collections::BTreeMap;

#[derive(Clone, PartialEq)]
pub struct Signature {
    pub result: String,
    pub parameters: Vec<String>,
}

#[derive(Clone)]
pub enum TypeDefinition {
    Typedef {
        ty: String,
        alignment: Option<String>,
    },
    /// The name and type of each field.
    Struct(Vec<(String, String)>),
}

#[derive(Default)]
pub struct Declarations {
    /// Typedef names and `struct` tags, in order of declaration.
    pub types: Vec<(String, TypeDefinition)>,
    pub enumerators: Vec<String>,
    /// The overloads of each function that is not variadic.
    pub functions: BTreeMap<String, Vec<Signature>>,
}

impl Declarations {
    pub fn parse(dump: &str) -> Self {
        let mut this = Self::default();
        let mut anonymous_fields = None;
        for node in dump.split("\n|-").flat_map(|nodes| nodes.split("\n`-")) {
            let (line, children) = node.split_once('\n').unwrap_or((node, ""));
            let find_children = |kind| children.lines().filter(move |line| line.contains(kind));
            match line.split(' ').next().unwrap() {
                "FunctionDecl" => this.add_function(line),
                "EnumDecl" => this.enumerators.extend(
                    find_children("-EnumConstantDecl ").map(|line| parse_name_and_type(line).0),
                ),
                "RecordDecl" if let Some(head) = line.strip_suffix(" definition") => {
                    let fields = find_children("-FieldDecl ").map(parse_name_and_type).collect();
                    match head.rsplit(' ').next().unwrap() {
                        "union" => {}
                        "struct" => anonymous_fields = Some(fields),
                        tag => this.add_struct(tag, fields),
                    }
                }
                "TypedefDecl" if !line.contains(" implicit ") => {
                    let (name, mut ty) = parse_name_and_type(line);
                    if let Some(fields) = anonymous_fields.take() {
                        this.add_struct(&name, fields);
                        ty = format!("struct {name}");
                    }
                    ty = simplify_type(&ty);
                    let attribute = children.split_once("-AlignedAttr ");
                    let alignment = attribute.and_then(|(_, operand)| find_integer_value(operand));
                    this.types.push((name, TypeDefinition::Typedef { ty, alignment }));
                }
                _ => {}
            }
        }
        this
    }

    fn add_struct(&mut self, tag: &str, fields: Vec<(String, String)>) {
        self.types.push((format!("struct {tag}"), TypeDefinition::Struct(fields)));
    }

    fn add_function(&mut self, line: &str) {
        let (name, ty) = parse_name_and_type(line);
        let Some((result, rest)) = ty.split_once('(') else { return };
        let parameters = rest.split(')').next().unwrap().split(", ");
        let parameters = parameters.filter(|ty| !matches!(*ty, "" | "void")).map(simplify_type);
        let signature =
            Signature { result: simplify_type(result), parameters: parameters.collect() };
        // A builtin that checks its own arguments is variadic or has no prototype.
        let is_unprototyped_builtin = line.contains(" implicit ") && ty.contains("()");
        if !ty.contains("...") && !is_unprototyped_builtin {
            let overloads = self.functions.entry(name).or_default();
            if !overloads.contains(&signature) {
                overloads.push(signature);
            }
        }
    }

    /// `ty` after every typedef at its top level is resolved.
    pub fn resolve_typedefs<'a>(&'a self, ty: &'a str) -> &'a str {
        match self.types.iter().find(|(name, _)| name == ty) {
            Some((_, TypeDefinition::Typedef { ty, .. })) => self.resolve_typedefs(ty),
            _ => ty,
        }
    }
}

/// The value of the first constant expression in `nodes`.
pub fn find_integer_value(nodes: &str) -> Option<String> {
    Some(nodes.split_once("-value: Int ")?.1.lines().next()?.into())
}

/// The word before the first quoted type of a node, and that type.
pub fn parse_name_and_type(line: &str) -> (String, String) {
    let mut parts = line.split('\'');
    let name = parts.next().unwrap().split_whitespace().last().unwrap_or_default();
    (name.into(), normalize_type(parts.next().unwrap_or("void")))
}

/// Clang's spelling of a type in the tables' notation, which has no parentheses.
fn normalize_type(spelling: &str) -> String {
    let mut ty = spelling.to_owned();
    for (attribute, kind) in [
        ("__attribute__((__vector_size__(", "vector"),
        ("__attribute__((neon_vector_type(", "neon"),
        ("__attribute__((neon_polyvector_type(", "neon"),
    ] {
        while let Some((before, rest)) = ty.split_once(attribute) {
            let lane_count = rest.split([' ', ')']).next().unwrap();
            ty = format!("{before}{kind} {lane_count} {}", rest.split_once("))) ").unwrap().1);
        }
    }
    if let Some((unattributed, _)) = ty.split_once(" __attribute__") {
        ty = unattributed.into();
    }
    // An 8-bit float has no operations, so only its size matters.
    ty.replace("__mfp8", "unsigned char").replace("__size_t", "__SIZE_TYPE__")
}

/// `ty` without its top-level qualifiers, and an enumeration as its underlying type.
pub fn simplify_type(ty: &str) -> String {
    match ty.rfind('*') {
        None if ty.starts_with("enum ") => "unsigned int".into(),
        Some(index) => ty[..=index].into(),
        None => ty.replace("const ", "").trim().into(),
    }
}
