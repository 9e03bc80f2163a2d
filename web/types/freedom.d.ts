/* tslint:disable */
/* eslint-disable */

/**
 * Files by name, on their way to or from the page.
 */
export class Bundle {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Empty for a file that has been removed.
     */
    bytes(name: string): Uint8Array;
    names(): string[];
    constructor();
    put(name: string, bytes: Uint8Array | number[]): void;
}

export class Player {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Brings the autosave up to date, and gives the files that have changed since last time.
     */
    changes(): Bundle;
    click(x: number, y: number): void;
    has_quit(): boolean;
    is_crt(): boolean;
    is_typing(): boolean;
    narration(): string;
    constructor(seed: bigint, files: Bundle);
    notify(text: string): void;
    offer(files: Bundle): void;
    /**
     * Red, green, blue and opacity, if the picture has changed.
     */
    picture(): Uint8Array | undefined;
    /**
     * The name under which an uploaded file is to be kept. A save that has no slot's name goes to
     * the quick slot.
     */
    place_for(name: string, bytes: Uint8Array | number[]): string;
    /**
     * Keys go by their names in a script. Tells whether the game has such a key.
     */
    press(typed: string, command: string, is_repeat: boolean): boolean;
    static sample_rate(): number;
    sound(length: number): Float32Array;
    take_request_for_files(): boolean;
    tick(is_watched: boolean): void;
    wheel(is_up: boolean): void;
}

/**
 * Plays a script on a new machine, and gives what it prints.
 */
export function replay(script: string): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_bundle_free: (a: number, b: number) => void;
    readonly __wbg_player_free: (a: number, b: number) => void;
    readonly bundle_bytes: (a: number, b: number, c: number) => [number, number];
    readonly bundle_names: (a: number) => [number, number];
    readonly bundle_new: () => number;
    readonly bundle_put: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly player_changes: (a: number) => [number, number, number];
    readonly player_click: (a: number, b: number, c: number) => void;
    readonly player_has_quit: (a: number) => number;
    readonly player_is_crt: (a: number) => number;
    readonly player_is_typing: (a: number) => number;
    readonly player_narration: (a: number) => [number, number];
    readonly player_new: (a: bigint, b: number) => [number, number, number];
    readonly player_notify: (a: number, b: number, c: number) => void;
    readonly player_offer: (a: number, b: number) => void;
    readonly player_picture: (a: number) => [number, number];
    readonly player_place_for: (a: number, b: number, c: number, d: number, e: number) => [number, number, number, number];
    readonly player_press: (a: number, b: number, c: number, d: number, e: number, f: number) => number;
    readonly player_sample_rate: () => number;
    readonly player_sound: (a: number, b: number) => [number, number];
    readonly player_take_request_for_files: (a: number) => number;
    readonly player_tick: (a: number, b: number) => void;
    readonly player_wheel: (a: number, b: number) => void;
    readonly replay: (a: number, b: number) => [number, number, number, number];
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
