import type { Item } from "../company/statements.ts";

/**
 * The US GAAP and IFRS concepts of each item, as lists of near synonyms with the fullest first. A
 * later list is a looser match, used only for a period that the earlier ones cannot give.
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
  // ProfitLoss includes the share of minorities.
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
