//! No compiler here emits DXIL, so the expected values are those of DXC's operation database.

use std::collections::BTreeSet;

use floatty::builtin::dxil::{DxilError, DxilType, Operation};
use floatty::target::{Target, Version};

use crate::split_call;

fn call(profile: &str, text: &str) -> Result<DxilType, DxilError> {
    let (name, operands) = split_call(text);
    let operands: Vec<_> = operands.into_iter().map(|ty| ty.parse().unwrap()).collect();
    let target: Target = profile.parse().unwrap();
    Ok(name.parse::<Operation>()?.call(target.triple(), &operands)?.result)
}

#[test]
fn each_operation_has_its_own_opcode_and_a_floating_overload() {
    let opcodes: BTreeSet<_> = Operation::all().map(|operation| operation.opcode()).collect();
    assert_eq!(opcodes.len(), Operation::all().count());
    for operation in Operation::all() {
        assert!(!operation.overloads().is_empty(), "{operation:?}");
        assert_eq!(operation.dxc_name().parse::<Operation>().unwrap().opcode(), operation.opcode());
    }
}

#[test]
fn only_some_operations_take_double() {
    assert_eq!(call("ps_6_0", "FAbs(double)"), Ok(DxilType::Double));
    assert_eq!(call("ps_6_0", "IsNaN(half)"), Ok(DxilType::I1));
    for rejected in
        ["Sin(double)", "IsNaN(double)", "Fma(float, float, float)", "FMax(half, float)"]
    {
        assert!(
            matches!(call("ps_6_8", rejected), Err(DxilError::NoOverload { .. })),
            "{rejected}"
        );
    }
}

#[test]
fn an_overload_has_a_lowest_version() {
    assert_eq!(call("cs_6_2", "RawBufferLoad(float)"), Ok(DxilType::Float));
    assert_eq!(call("cs_6_3", "RawBufferLoad(double)"), Ok(DxilType::Double));
    let (since, found) = (Version::new(1, 3), Version::new(1, 2));
    let too_new = DxilError::TooNew { name: "RawBufferLoad", since, found };
    assert_eq!(call("cs_6_2", "RawBufferLoad(double)"), Err(too_new));
}

#[test]
fn derivatives_belong_to_some_stages() {
    for profile in ["ps_6_6", "cs_6_6", "ms_6_6", "as_6_6", "lib_6_6"] {
        assert_eq!(call(profile, "DerivFineX(half)"), Ok(DxilType::Half));
    }
    assert!(matches!(call("vs_6_6", "DerivFineX(half)"), Err(DxilError::WrongStage { .. })));
}
