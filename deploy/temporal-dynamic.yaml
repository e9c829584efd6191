# The membership port is open to the network too.
system.enableRingpopTLS: [{ value: true }]
system.enableActivityEagerExecution: [{ value: true }]
frontend.enableServerVersionCheck: [{ value: false }]
# A few workers' pollers would otherwise be spread over four partitions.
matching.numTaskqueueReadPartitions: [{ value: 1 }]
matching.numTaskqueueWritePartitions: [{ value: 1 }]
