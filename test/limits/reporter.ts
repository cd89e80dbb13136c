/** Prints what each test under the cap took. Its time includes making its input. */
export const capReporter = {
  onTestCaseResult(test) {
    const { peakMib } = test.meta();
    if (peakMib === undefined) return;
    const seconds = (test.diagnostic().duration / 1000).toFixed(1);
    console.log(`${String(peakMib).padStart(6)} MiB ${seconds.padStart(6)} s  ${test.fullName}`);
  },
};
