; This file contains variable mapping and other information for the current project.

N = - 3
 
H = $10
 
K = 160
 
v = f 
u = e 
q = c 
p = a
