/** client-node's types describe objects after its own conversion. On the wire a time is a string, and no field is renamed. */
export type OnTheWire<T> = T extends Date
  ? string
  : T extends unknown[]
    ? OnTheWire<T[number]>[]
    : T extends object
      ? { [Key in keyof T as WireName<T, Key>]: OnTheWire<T[Key]> }
      : T;

/** It puts `_` before a reserved word and for a dash, and drops the `$` of two fields that only a JSON schema has. */
type WireName<Owner, Key> = Key extends `_${infer Reserved}`
  ? Reserved
  : Key extends `x_kubernetes_${string}`
    ? Dashed<Key>
    : Key extends 'ref' | 'schema'
      ? 'x_kubernetes_list_type' extends keyof Owner
        ? `$${Key}`
        : Key
      : Key;

type Dashed<Name> = Name extends `${infer First}_${infer Rest}` ? `${First}-${Dashed<Rest> & string}` : Name;
