import type { Item } from "../../market/statements.ts";

/**
 * The US GAAP and IFRS concepts for each statement item. Each inner list holds near synonyms, with
 * the broadest concept first. A later list is a looser match, which is used only for a period that
 * the earlier lists do not cover.
 */
export const CONCEPTS: Record<Item, string[][]> = {
  revenue: [
    [
      "Revenues",
      "RevenuesNetOfInterestExpense",
      "RevenueFromContractWithCustomerExcludingAssessedTax",
      "RevenueFromContractWithCustomerIncludingAssessedTax",
      "SalesRevenueNet",
      "Revenue",
      "RevenueFromContractsWithCustomers",
    ],
  ],
  costOfRevenue: [["CostOfRevenue", "CostOfGoodsAndServicesSold", "CostOfSales"]],
  grossProfit: [["GrossProfit"]],
  researchAndDevelopment: [["ResearchAndDevelopmentExpense"]],
  operatingIncome: [["OperatingIncomeLoss", "ProfitLossFromOperatingActivities"]],
  incomeTax: [["IncomeTaxExpenseBenefit", "IncomeTaxExpenseContinuingOperations"]],
  // ProfitLoss comes last because it includes the share of minority owners.
  netIncome: [
    ["NetIncomeLoss", "ProfitLossAttributableToOwnersOfParent"],
    ["NetIncomeLossAvailableToCommonStockholdersBasic"],
    ["ProfitLoss"],
  ],
  operatingCashFlow: [cashFlow("Operating"), ["CashFlowsFromUsedInOperations"]],
  investingCashFlow: [cashFlow("Investing")],
  financingCashFlow: [cashFlow("Financing")],
  capitalExpenditure: [
    [
      "PaymentsToAcquirePropertyPlantAndEquipment",
      "PaymentsToAcquireProductiveAssets",
      "PurchaseOfPropertyPlantAndEquipmentClassifiedAsInvestingActivities",
    ],
  ],
  dividendsPaid: [
    [
      "PaymentsOfDividends",
      "PaymentsOfDividendsCommonStock",
      "DividendsPaidClassifiedAsFinancingActivities",
    ],
  ],
  shareRepurchases: [
    ["PaymentsForRepurchaseOfCommonStock", "PaymentsToAcquireOrRedeemEntitysShares"],
  ],
  epsDiluted: [
    ["EarningsPerShareDiluted", "EarningsPerShareBasicAndDiluted", "DilutedEarningsLossPerShare"],
  ],
  dilutedShares: [
    ["WeightedAverageNumberOfDilutedSharesOutstanding", "AdjustedWeightedAverageShares"],
  ],
  cash: [["CashAndCashEquivalentsAtCarryingValue", "CashAndCashEquivalents"]],
  currentAssets: [["AssetsCurrent", "CurrentAssets"]],
  totalAssets: [["Assets"]],
  currentLiabilities: [["LiabilitiesCurrent", "CurrentLiabilities"]],
  longTermDebt: [["LongTermDebtNoncurrent", "LongtermBorrowings"]],
  totalLiabilities: [["Liabilities"]],
  equity: [
    ["StockholdersEquity", "EquityAttributableToOwnersOfParent"],
    ["StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest", "Equity"],
  ],
};

function cashFlow(activity: string): string[] {
  return [
    `NetCashProvidedByUsedIn${activity}Activities`,
    `NetCashProvidedByUsedIn${activity}ActivitiesContinuingOperations`,
    `CashFlowsFromUsedIn${activity}Activities`,
  ];
}
