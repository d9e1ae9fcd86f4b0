const THIS_COMPUTER = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f\w\w:\w+\])$/;

/** Whether an address means “this computer”, so that on any other device it leads nowhere. */
export const isLocalOnly = (address: string) => THIS_COMPUTER.test(new URL(address).hostname);
