// Writes data/sample.csv: the events of a small simulated company, as one log file.
import { companyFiles, simulateCompany, writeFiles } from "rowbeat";

const files = companyFiles(simulateCompany({ customers: 600, activity: 3 }));
writeFiles({ "data/sample.csv": files["user_events.csv"] });
