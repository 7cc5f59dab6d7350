//! Instructions as text, in Zilog's mnemonics. An opcode is read as three fields: `xx yyy zzz`.

const REGISTERS: [&str; 8] = ["B", "C", "D", "E", "H", "L", "(HL)", "A"];
const CONDITIONS: [&str; 8] = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const ARITHMETIC: [&str; 8] = ["ADD A,", "ADC A,", "SUB ", "SBC A,", "AND ", "XOR ", "OR ", "CP "];
const SHIFTS: [&str; 8] = ["RLC", "RRC", "RL", "RR", "SLA", "SRA", "SLL", "SRL"];
const ON_A: [&str; 8] = ["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"];
const BLOCKS: [[&str; 4]; 4] = [
    ["LDI", "CPI", "INI", "OUTI"],
    ["LDD", "CPD", "IND", "OUTD"],
    ["LDIR", "CPIR", "INIR", "OTIR"],
    ["LDDR", "CPDR", "INDR", "OTDR"],
];

/// An operand that may have a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// Where it jumps, or the memory that it uses.
    Address(u16),
    /// Sixteen bits, which may be an address or only a number.
    Word(u16),
    /// The displacement from IY.
    FromIy(i8),
}

/// One instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub length: u16,
    /// Numbers are hex, after `$`. Bytes that do nothing are a `DEFB`.
    pub text: String,
    pub operand: Option<Operand>,
}

/// Reads the instruction at an address.
pub fn disassemble(address: u16, peek: &dyn Fn(u16) -> u8) -> Instruction {
    let mut reader = Reader { peek, next: address, index: "HL", used_index: false, operand: None };
    let text = match reader.byte() {
        prefix @ (0xDD | 0xFD) => {
            reader.index = if prefix == 0xDD { "IX" } else { "IY" };
            let opcode = reader.byte();
            let text = reader.instruction(opcode);
            if !reader.used_index {
                return Instruction { length: 1, text: format!("DEFB ${prefix:02X}"), operand: None };
            }
            text
        }
        0xED => reader.extended(),
        opcode => reader.instruction(opcode),
    };
    Instruction { length: reader.next.wrapping_sub(address), text, operand: reader.operand }
}

fn fields(opcode: u8) -> (u8, usize, usize) {
    (opcode >> 6, usize::from(opcode >> 3 & 7), usize::from(opcode & 7))
}

struct Reader<'a> {
    peek: &'a dyn Fn(u16) -> u8,
    next: u16,
    /// What a prefix puts in the place of HL.
    index: &'static str,
    used_index: bool,
    operand: Option<Operand>,
}

impl Reader<'_> {
    fn byte(&mut self) -> u8 {
        self.next = self.next.wrapping_add(1);
        (self.peek)(self.next.wrapping_sub(1))
    }

    fn number(&mut self) -> String {
        format!("${:02X}", self.byte())
    }

    fn word(&mut self, kind: fn(u16) -> Operand) -> String {
        let value = u16::from_le_bytes([self.byte(), self.byte()]);
        self.wide(value, kind)
    }

    fn wide(&mut self, value: u16, kind: fn(u16) -> Operand) -> String {
        self.operand = Some(kind(value));
        format!("${value:04X}")
    }

    fn address(&mut self) -> String {
        self.word(Operand::Address)
    }

    fn relative(&mut self) -> String {
        let offset = self.byte() as i8;
        self.wide(self.next.wrapping_add_signed(offset.into()), Operand::Address)
    }

    fn hl(&mut self) -> &'static str {
        self.used_index = true;
        self.index
    }

    fn pair(&mut self, y: usize, last: &'static str) -> &'static str {
        if y / 2 == 2 { self.hl() } else { ["BC", "DE", "HL", last][y / 2] }
    }

    fn register(&mut self, field: usize) -> String {
        match field {
            4 | 5 if self.index != "HL" => format!("{}{}", self.hl(), REGISTERS[field]),
            6 if self.index != "HL" => {
                let offset = self.byte() as i8;
                self.operand = (self.index == "IY").then_some(Operand::FromIy(offset));
                format!("({}{}${:02X})", self.hl(), if offset < 0 { "-" } else { "+" }, offset.unsigned_abs())
            }
            _ => REGISTERS[field].into(),
        }
    }

    fn instruction(&mut self, opcode: u8) -> String {
        match fields(opcode) {
            (0, y, z) => self.first_quarter(y, z),
            (1, 6, 6) => "HALT".into(),
            // Beside (IX+d), H and L are themselves.
            (1, 6, z) => format!("LD {},{}", self.register(6), REGISTERS[z]),
            (1, y, 6) => format!("LD {},{}", REGISTERS[y], self.register(6)),
            (1, y, z) => format!("LD {},{}", self.register(y), self.register(z)),
            (2, y, z) => format!("{}{}", ARITHMETIC[y], self.register(z)),
            (_, y, z) => self.last_quarter(y, z),
        }
    }

    fn first_quarter(&mut self, y: usize, z: usize) -> String {
        let is_odd = y % 2 == 1;
        match (z, y) {
            (0, 0) => "NOP".into(),
            (0, 1) => "EX AF,AF'".into(),
            (0, 2) => format!("DJNZ {}", self.relative()),
            (0, 3) => format!("JR {}", self.relative()),
            (0, _) => format!("JR {},{}", CONDITIONS[y - 4], self.relative()),
            (1, _) if is_odd => format!("ADD {},{}", self.hl(), self.pair(y, "SP")),
            (1, _) => format!("LD {},{}", self.pair(y, "SP"), self.word(Operand::Word)),
            (2, _) => {
                let place = if y < 4 { self.pair(y, "").into() } else { self.address() };
                load(if y / 2 == 2 { self.hl() } else { "A" }, &place, is_odd)
            }
            (3, _) => format!("{} {}", if is_odd { "DEC" } else { "INC" }, self.pair(y, "SP")),
            (4, _) => format!("INC {}", self.register(y)),
            (5, _) => format!("DEC {}", self.register(y)),
            (6, _) => format!("LD {},{}", self.register(y), self.number()),
            _ => ON_A[y].into(),
        }
    }

    fn last_quarter(&mut self, y: usize, z: usize) -> String {
        match (z, y) {
            (0, _) => format!("RET {}", CONDITIONS[y]),
            (1, 1) => "RET".into(),
            (1, 3) => "EXX".into(),
            (1, 5) => format!("JP ({})", self.hl()),
            (1, 7) => format!("LD SP,{}", self.hl()),
            (1, _) => format!("POP {}", self.pair(y, "AF")),
            (2, _) => format!("JP {},{}", CONDITIONS[y], self.address()),
            (3, 0) => format!("JP {}", self.address()),
            (3, 1) => self.bits(),
            (3, 2) => format!("OUT ({}),A", self.number()),
            (3, 3) => format!("IN A,({})", self.number()),
            (3, 4) => format!("EX (SP),{}", self.hl()),
            (3, _) => ["EX DE,HL", "DI", "EI"][y - 5].into(),
            (4, _) => format!("CALL {},{}", CONDITIONS[y], self.address()),
            (5, 1) => format!("CALL {}", self.address()),
            // A second prefix, which cancels the first.
            (5, 3 | 5 | 7) => String::new(),
            (5, _) => format!("PUSH {}", self.pair(y, "AF")),
            (6, _) => format!("{}{}", ARITHMETIC[y], self.number()),
            _ => {
                self.operand = Some(Operand::Address(y as u16 * 8));
                format!("RST ${:02X}", y * 8)
            }
        }
    }

    /// After CB. With an index register the displacement comes first, and a register gets a copy of the result.
    fn bits(&mut self) -> String {
        let indexed = (self.index != "HL").then(|| self.register(6));
        let (x, y, z) = fields(self.byte());
        let target = match indexed {
            Some(memory) if z == 6 || x == 1 => memory,
            Some(memory) => format!("{memory},{}", REGISTERS[z]),
            None => REGISTERS[z].into(),
        };
        match x {
            0 => format!("{} {target}", SHIFTS[y]),
            _ => format!("{} {y},{target}", ["BIT", "RES", "SET"][usize::from(x - 1)]),
        }
    }

    /// After ED.
    fn extended(&mut self) -> String {
        let opcode = self.byte();
        match fields(opcode) {
            (1, 6, 0) => "IN F,(C)".into(),
            (1, y, 0) => format!("IN {},(C)", REGISTERS[y]),
            (1, 6, 1) => "OUT (C),0".into(),
            (1, y, 1) => format!("OUT (C),{}", REGISTERS[y]),
            (1, y, 2) => format!("{} HL,{}", if y % 2 == 1 { "ADC" } else { "SBC" }, self.pair(y, "SP")),
            (1, y, 3) => load(self.pair(y, "SP"), &self.address(), y % 2 == 1),
            (1, _, 4) => "NEG".into(),
            (1, 1, 5) => "RETI".into(),
            (1, _, 5) => "RETN".into(),
            (1, y, 6) => format!("IM {}", [0, 0, 1, 2][y % 4]),
            (1, y @ ..6, 7) => ["LD I,A", "LD R,A", "LD A,I", "LD A,R", "RRD", "RLD"][y].into(),
            (2, y @ 4.., z @ ..4) => BLOCKS[y - 4][z].into(),
            _ => format!("DEFB $ED,${opcode:02X}"),
        }
    }
}

fn load(register: &str, address: &str, from_memory: bool) -> String {
    if from_memory { format!("LD {register},({address})") } else { format!("LD ({address}),{register}") }
}
