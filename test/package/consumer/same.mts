/** Identity, which is stricter than assignability both ways: it also sees `readonly` and an untyped value. */
export type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
export declare function holds<_ extends true>(): void;
