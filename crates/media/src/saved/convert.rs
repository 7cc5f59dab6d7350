//! From live values to records, and back.

/// A live value that is saved as a frozen record.
pub trait Saved {
    type Record;

    fn to_record(&self) -> Self::Record;
    fn from_record(record: Self::Record) -> Self;
}

/// Implements [`Saved`] for a type that still has its record's fields or variants. Once the two differ this stops
/// compiling, and the conversion is written out by hand.
#[macro_export]
macro_rules! saved_as {
    (struct $live:ident => $record:ident { $($field:ident),* $(,)? }) => {
        impl $crate::saved::Saved for $live {
            type Record = $crate::saved::$record;

            fn to_record(&self) -> Self::Record {
                let Self { $($field),* } = self;
                $crate::saved::$record { $($field: $crate::saved::Saved::to_record($field)),* }
            }

            fn from_record(record: Self::Record) -> Self {
                Self { $($field: $crate::saved::Saved::from_record(record.$field)),* }
            }
        }
    };
    (enum $live:ident => $record:ident { $($variant:ident $(($($value:ident),*))?),* $(,)? }) => {
        impl $crate::saved::Saved for $live {
            type Record = $crate::saved::$record;

            fn to_record(&self) -> Self::Record {
                match self {
                    $(Self::$variant $(($($value),*))? => {
                        $crate::saved::$record::$variant $(($($crate::saved::Saved::to_record($value)),*))?
                    })*
                }
            }

            fn from_record(record: Self::Record) -> Self {
                match record {
                    $($crate::saved::$record::$variant $(($($value),*))? => {
                        Self::$variant $(($($crate::saved::Saved::from_record($value)),*))?
                    })*
                }
            }
        }
    };
    ($live:ident($inner:ty)) => {
        impl $crate::saved::Saved for $live {
            type Record = $inner;

            fn to_record(&self) -> $inner {
                self.0
            }

            fn from_record(record: $inner) -> Self {
                Self(record)
            }
        }
    };
}

macro_rules! saved_as_they_are {
    ($($plain:ty),*) => {$(
        impl Saved for $plain {
            type Record = Self;

            fn to_record(&self) -> Self {
                Clone::clone(self)
            }

            fn from_record(record: Self) -> Self {
                record
            }
        }
    )*};
}

saved_as_they_are!(bool, char, u8, u16, i16, u32, u64, String);
saved_as_they_are!([u8; 8], [u8; 12], [u8; 16], [u8; 32], [u32; 5], [Option<u64>; 2]);

impl<T: Saved> Saved for Option<T> {
    type Record = Option<T::Record>;

    fn to_record(&self) -> Self::Record {
        self.as_ref().map(T::to_record)
    }

    fn from_record(record: Self::Record) -> Self {
        record.map(T::from_record)
    }
}

impl<A: Saved, B: Saved> Saved for (A, B) {
    type Record = (A::Record, B::Record);

    fn to_record(&self) -> Self::Record {
        (self.0.to_record(), self.1.to_record())
    }

    fn from_record(record: Self::Record) -> Self {
        (A::from_record(record.0), B::from_record(record.1))
    }
}

impl<T: Saved> Saved for Vec<T> {
    type Record = Vec<T::Record>;

    fn to_record(&self) -> Self::Record {
        self.iter().map(T::to_record).collect()
    }

    fn from_record(record: Self::Record) -> Self {
        record.into_iter().map(T::from_record).collect()
    }
}
